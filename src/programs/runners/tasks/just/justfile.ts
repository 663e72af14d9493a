// Reads a justfile, with its imports, into variables and recipes.
import path from 'node:path';
import { UNKNOWN } from '../../../../core/unknown.ts';
import type { Call } from '../../../../shell/call.ts';
import { openStored, type StoredFile } from '../../../../shell/stored-file.ts';
import { expandHome } from '../../../../support/paths.ts';
import { isMissing } from '../recipes.ts';
import { isAmong } from '../unmodelled.ts';
import { type Lazy, Tokens, tokensOf, unquoted } from './expressions.ts';

interface Parameter {
  name: string;
  isExported: boolean;
  takesRest: boolean;
  fallback?: Lazy;
}

export interface Dependency {
  name: string;
  args: Lazy[];
}

interface Attribute {
  name: string;
  args: Lazy[];
  /** Its text, if it is not modelled. */
  unmodelled: string[];
}

export interface Recipe {
  name: string;
  parameters: Parameter[];
  before: Dependency[];
  after: Dependency[];
  attributes: Attribute[];
  file: StoredFile;
  /** Without its indentation. It starts on `firstLine`. */
  body: string;
  firstLine: number;
}

export interface Justfile {
  file: StoredFile;
  variables: Map<string, { value: Lazy; isExported: boolean; file: StoredFile; line: number }>;
  recipes: Map<string, Recipe>;
  aliases: Map<string, string>;
  /** The paths at which each module's file may be. */
  modules: Map<string, string[]>;
  /** Of a list, the first item. */
  settings: Map<string, string>;
  unmodelled: string[];
}

const SYSTEMS = ['linux', 'macos', 'unix', 'windows', 'openbsd', 'freebsd', 'netbsd', 'dragonfly', 'android'];
/** What ctx models, then what changes no command. */
const ATTRIBUTES = `${SYSTEMS.join(' ')} default env no-cd positional-arguments script working-directory arg
  confirm doc exit-message extension group metadata no-exit-message no-quiet parallel private`;
const SETTINGS = `dotenv-filename dotenv-load dotenv-path dotenv-required export fallback positional-arguments shell
  script-interpreter working-directory allow-duplicate-recipes allow-duplicate-variables ignore-comments no-exit-message
  quiet tempdir unstable windows-powershell windows-shell`;

export const systemName = (): string => (process.platform === 'darwin' ? 'macos' : process.platform);

function readAttributes(all: readonly string[]): Attribute[] {
  const tokens = new Tokens(all.slice(1, -1));
  const attributes: Attribute[] = [];
  while (tokens.peek() !== undefined) {
    const name = tokens.next();
    const args = tokens.skip(':') ? [tokens.expression()] : tokens.skip('(') ? tokens.list() : [];
    // Parameters that are given as options are not modelled.
    const isModelled = isAmong(ATTRIBUTES, name) && !all.includes('long') && !all.includes('short');
    attributes.push({ name, args, unmodelled: isModelled ? [] : [all.join(' ')] });
    tokens.skip(',');
  }
  return attributes;
}

function readHeader(tokens: Tokens): Pick<Recipe, 'name' | 'parameters' | 'before' | 'after'> {
  tokens.skip('@');
  const header: ReturnType<typeof readHeader> = { name: tokens.next(), parameters: [], before: [], after: [] };
  while (tokens.peek() !== undefined && !tokens.skip(':')) {
    const isOptional = tokens.skip('*');
    const takesRest = isOptional || tokens.skip('+');
    const [isExported, name] = [tokens.skip('$'), tokens.next()];
    const fallback = tokens.skip('=') ? tokens.value() : isOptional ? (): string => '' : undefined;
    header.parameters.push({ name, isExported, takesRest, fallback });
  }
  let list = header.before;
  while (tokens.peek() !== undefined) {
    if (tokens.skip('&&')) list = header.after;
    const hasArguments = tokens.skip('(');
    let name = tokens.next();
    while (tokens.skip(':') && tokens.skip(':')) name += `::${tokens.next()}`;
    list.push({ name, args: hasArguments ? tokens.list() : [] });
  }
  return header;
}

/** An item goes on over line ends inside brackets and strings, and after a backslash. */
function isUnfinished(tokens: readonly string[], text: string): boolean {
  const count = (signs: string): number => tokens.filter((token) => token.length === 1 && signs.includes(token)).length;
  const hasOpenString = count('\'"`') > 0 || (text.match(/'''|"""|```/g)?.length ?? 0) % 2 === 1;
  return hasOpenString || count('([{') > count(')]}') || tokens.at(-1) === '\\';
}

const MAX_ITEM_LINES = 200;

function readInto(justfile: Justfile, call: Call, file: StoredFile, seen: Set<string>): void {
  seen.add(file.path);
  const { lines } = file;
  const beside = (name: string): string => path.resolve(path.dirname(file.path), expandHome(name, call.host.home));
  const imports: string[] = [];
  let attributes: Attribute[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = at + 1;
    let text = lines[at] ?? '';
    while (isUnfinished(tokensOf(text), text) && at - line < MAX_ITEM_LINES) text += `\n${lines[++at] ?? ''}`;
    const tokens = tokensOf(text).filter((token) => token !== '\\');
    const [first, second = ''] = tokens;
    const assigns = tokens.indexOf(':=');
    const literal = tokens.slice(1).find((token) => /^['"]/.test(token));
    if (first === undefined || /^\s/.test(text)) continue;
    if (first === '[') {
      attributes = [...attributes, ...readAttributes(tokens)];
      continue;
    }
    if (first === 'alias' && assigns === 2) justfile.aliases.set(second, tokens.slice(3).join(''));
    else if (first === 'set' && assigns !== 1 && !tokens.includes(':')) {
      const isPlain = tokens.length <= 4 || tokens[3] === '[';
      const word = /^(true|false)$/.exec(tokens[3] ?? 'true')?.[0];
      justfile.settings.set(second, isPlain && literal ? unquoted(literal) : (word ?? UNKNOWN));
      if (!isAmong(SETTINGS, second)) justfile.unmodelled.push(text);
    } else if (assigns > 0) {
      const isExported = assigns > 1 && first === 'export';
      const value = new Tokens(tokens.slice(assigns + 1)).whole();
      justfile.variables.set(tokens[assigns - 1] ?? '', { value, isExported, file, line });
      justfile.unmodelled.push(...attributes.flatMap(({ unmodelled }) => unmodelled));
      if (assigns > (isExported ? 2 : 1)) justfile.unmodelled.push(text);
    } else if (tokens.includes(':')) {
      const firstLine = at + 2;
      while (at + 1 < lines.length && /^(\s|$)/.test(lines[at + 1] ?? '')) at++;
      const indented = lines.slice(firstLine - 1, at + 1);
      const indentation = /^\s*/.exec(indented.find((each) => each.trim()) ?? '')?.[0].length;
      const body = indented.map((each) => each.slice(indentation)).join('\n');
      const recipe = { ...readHeader(new Tokens(tokens)), attributes, file, firstLine, body };
      const systems = SYSTEMS.filter((system) => attributes.some(({ name }) => name === system));
      if (systems.length === 0 || systems.includes('unix') || systems.includes(systemName()))
        justfile.recipes.set(recipe.name, recipe);
    } else if (first === 'import' && literal) {
      const place = tokens.includes('x') ? UNKNOWN : beside(unquoted(literal));
      if (second !== '?' || !isMissing(call, place)) imports.push(place);
    } else if (first === 'mod') {
      const name = (second === '?' ? tokens[2] : second) ?? '';
      const stem = literal ? unquoted(literal) : name;
      const inside = ['mod.just', 'justfile', 'Justfile', '.justfile'].map((each) => `${stem}/${each}`);
      justfile.modules.set(name, [literal ? stem : `${stem}.just`, ...inside].map(beside));
    } else justfile.unmodelled.push(text);
    attributes = [];
  }
  for (const place of imports) {
    if (seen.has(call.path(place))) continue;
    const imported = openStored(call, place);
    // What the importing file defines stays.
    const [recipes, variables] = [[...justfile.recipes], [...justfile.variables]];
    if (imported) readInto(justfile, call, imported, seen);
    else justfile.unmodelled.push('import');
    for (const [name, recipe] of recipes) justfile.recipes.set(name, recipe);
    for (const [name, variable] of variables) justfile.variables.set(name, variable);
  }
}

export function readJustfile(call: Call, file: StoredFile): Justfile {
  const justfile = {
    file,
    variables: new Map(),
    recipes: new Map(),
    aliases: new Map(),
    modules: new Map(),
    settings: new Map(),
    unmodelled: [],
  };
  readInto(justfile, call, file, new Set());
  return justfile;
}
