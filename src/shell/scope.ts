import { isKnown, UNKNOWN } from '../core/unknown.ts';
import type { Env } from '../support/host.ts';
import type { FunctionBody } from './syntax.ts';

/** Their values stay unknown, so that `Bearer $API_TOKEN` is never mistaken for a typed-in token. */
const SECRET_VARIABLE = /TOKEN|SECRET|PASS|KEY|CREDENTIAL|AUTH(?!OR)|COOKIE|DSN|_PAT$|_UR[LI]$/i;

/** Of a URL, the server stays known: it is no secret, and says whose system a command would reach. */
function withoutSecret(value: string): string {
  const [, scheme, login, server, rest] = /^([a-z][\w+.:-]*:\/\/)(.*@)?([\w.:,[\]-]+)([/?#;].*)?$/is.exec(value) ?? [];
  return server ? `${scheme}${login ? `${UNKNOWN}@` : ''}${server}${rest ? `/${UNKNOWN}` : ''}` : UNKNOWN;
}

type Value = string | string[];

/** One of `/tmp/a` and `/tmp/b` still lies in `/tmp/`. */
function sharedFolder(values: readonly unknown[]): string {
  const [first = '', ...rest] = values.map((value) => (typeof value === 'string' ? value : ''));
  let folder = first.slice(0, 1024).replace(/[^/]*$/, '');
  while (!rest.every((value) => value.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, '');
  return folder.length > 1 && folder.startsWith('/') ? folder : '';
}

/** The state of one shell process. */
export class Scope {
  /** Undefined stands for a variable that was unset. */
  variables = new Map<string, Value | undefined>();
  exported = new Set<string>();
  functions = new Map<string, FunctionBody>();
  /** `$0`, `$1` and so on. */
  positional: string[] = [UNKNOWN];
  folderStack: string[] = [];
  exitsOnError = false;
  /** Where the shell really is, after an unchecked `cd` to a folder that does not exist. */
  strandedIn?: string;

  constructor(
    public cwd: string,
    private readonly inherited: Env,
  ) {}

  /** Undefined if the variable was unset, or is not one that the hook can see. */
  get(name: string): Value | undefined {
    // The arguments of the agent's own shell are not known. Those of a script or a function are.
    if (/^\d+$/.test(name)) return this.positional[Number(name)] ?? (this.positional.every(isKnown) ? '' : undefined);
    if (name === 'BASH_SOURCE') return this.positional[0];
    if (name === '@' || name === '*') return this.positional.slice(1);
    if (name === 'PWD') return this.cwd;
    if (this.variables.has(name)) return this.variables.get(name) ?? '';
    const value = Object.hasOwn(this.inherited, name) ? this.inherited[name] : undefined;
    return value && SECRET_VARIABLE.test(name) ? withoutSecret(value) : value;
  }

  set(name: string, value: Value | undefined, isExported = false): void {
    this.variables.set(name, value);
    if (isExported || Object.hasOwn(this.inherited, name)) this.exported.add(name);
  }

  /** What the command line has changed in the environment of the programs that it starts. */
  assigned(): Env {
    const changed = [...this.exported].filter((name) => this.variables.has(name));
    return Object.fromEntries(changed.map((name) => [name, [this.variables.get(name)].flat()[0]]));
  }

  /** A subshell. */
  fork(): Scope {
    return Object.assign(new Scope(this.cwd, this.inherited), this, {
      variables: new Map(this.variables),
      exported: new Set(this.exported),
      functions: new Map(this.functions),
      folderStack: [...this.folderStack],
    });
  }

  /** Becomes what is certain after one of several branches ran. */
  merge(branches: readonly Scope[]): void {
    const agreed = <T>(read: (scope: Scope) => T): T | string => {
      const [first, ...rest] = branches.map(read);
      return rest.every((value) => value === first) ? (first as T) : sharedFolder([first, ...rest]) + UNKNOWN;
    };
    const names = new Set(branches.flatMap((branch) => [...branch.variables.keys()]));
    const values = [...names].map((name) => [name, agreed((branch) => branch.get(name))] as const);
    this.cwd = agreed((branch) => branch.cwd);
    for (const [name, value] of values) if (value !== this.get(name)) this.variables.set(name, value);
    for (const branch of branches) {
      for (const name of branch.exported) this.exported.add(name);
      for (const [name, body] of branch.functions) this.functions.set(name, body);
    }
  }
}
