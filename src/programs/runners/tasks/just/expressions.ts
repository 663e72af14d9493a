// The expressions of a justfile. A command in backticks is read as any script is, and never run.
// `=~` and most functions give unknown text.
import path from 'node:path';
import { isKnown, UNKNOWN } from '../../../../core/unknown.ts';
import { shellQuote } from '../../../../support/text.ts';

const TOKEN =
  /#.*|'''[\s\S]*?'''|"""[\s\S]*?"""|```[\s\S]*?```|'[^']*'|"(?:[^"\\]|\\[\s\S])*"|`[^`]*`|[\w-]+|:=|[=!][=~]|&&|\|\||\S/g;

export const tokensOf = (text: string): string[] => (text.match(TOKEN) ?? []).filter((token) => !token.startsWith('#'));

export interface Evaluation {
  variable(name: string): string;
  output(command: string): string;
  environment(name: string): string | undefined;
  /** The values of the functions that take no argument. */
  constants: Record<string, string>;
  /** Where relative paths start. */
  folder: string;
}

/** An expression, read but not yet worked out: only the arm of an `if` that is taken may have effects. */
export type Lazy = (evaluation: Evaluation) => string;

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '', '"': '"', '\\': '\\' };

export function unquoted(token: string): string {
  const width = /^('''|"""|```)/.test(token) && token.length >= 6 ? 3 : 1;
  const text = token.slice(width, -width);
  const [, indentation = '', rest = text] = (width === 3 && /^\n([ \t]*)(.*)/s.exec(text)) || [];
  const body = rest.replaceAll(`\n${indentation}`, '\n');
  return token.startsWith('"') ? body.replace(/\\(u\{\w*\}|.)/gs, (_, sign: string) => ESCAPES[sign] ?? UNKNOWN) : body;
}

function apply(name: string, args: string[], { constants, environment, folder }: Evaluation): string {
  const [first = '', second, third = ''] = args;
  if (Object.hasOwn(constants, name)) return constants[name] ?? UNKNOWN;
  if (isKnown(first) && /^env(_var(_or_default)?)?$/.test(name)) return environment(first) ?? second ?? UNKNOWN;
  if (name === 'quote') return shellQuote(first);
  if (!args.every(isKnown)) return UNKNOWN;
  const results: Record<string, () => string> = {
    join: () => (args.slice(1).some((part) => part.startsWith('/')) ? UNKNOWN : args.join('/').replaceAll('//', '/')),
    clean: () => path.normalize(first).replace(/(?<=.)\/$/, ''),
    absolute_path: () => (isKnown(folder) ? path.resolve(folder, first) : UNKNOWN),
    parent_directory: () => (first.includes('/') ? path.dirname(first) : UNKNOWN),
    file_name: () => path.basename(first),
    trim: () => first.trim(),
    lowercase: () => first.toLowerCase(),
    uppercase: () => first.toUpperCase(),
    replace: () => first.replaceAll(second ?? '', () => third),
    require: () => first,
  };
  return (Object.hasOwn(results, name) ? results[name]?.() : undefined) ?? UNKNOWN;
}

export class Tokens {
  private at = 0;

  constructor(private readonly tokens: readonly string[]) {}

  peek(): string | undefined {
    return this.tokens[this.at];
  }

  next(): string {
    return this.tokens[this.at++] ?? '';
  }

  skip(token: string): boolean {
    return this.peek() === token && ++this.at > 0;
  }

  /** All the tokens as one expression. It is unknown if some are left over, as syntax that ctx does not model would be. */
  whole(): Lazy {
    const value = this.expression();
    return this.peek() === undefined ? value : () => UNKNOWN;
  }

  expression([operator, ...tighter]: string[] = ['||', '&&']): Lazy {
    if (!operator) return this.joined();
    const left = this.expression(tighter);
    if (!this.skip(operator)) return left;
    const right = this.expression([operator, ...tighter]);
    return (evaluation) => {
      const first = left(evaluation);
      if (!isKnown(first)) return UNKNOWN;
      return (first === '') === (operator === '||') ? right(evaluation) : first;
    };
  }

  private joined(): Lazy {
    const left: Lazy = this.skip('if') ? this.conditional() : this.peek() === '/' ? () => '' : this.value();
    if (this.peek() !== '+' && this.peek() !== '/') return left;
    const [between, right] = [this.next() === '/' ? '/' : '', this.joined()];
    return (evaluation) => left(evaluation) + between + right(evaluation);
  }

  /** The expressions up to a closing bracket. */
  list(): Lazy[] {
    const items: Lazy[] = [];
    while (this.peek() !== undefined && !this.skip(')')) if (!this.skip(',')) items.push(this.expression());
    return items;
  }

  value(): Lazy {
    const token = this.next();
    if (token === '(') return this.list()[0] ?? (() => UNKNOWN);
    if (/^['"]/.test(token)) return () => unquoted(token);
    if (token.startsWith('`')) return ({ output }) => output(unquoted(token));
    // A shell-expanded string, or a format string.
    if (/^[xf]$/.test(token) && /^['"]/.test(this.peek() ?? '') && this.next()) return () => UNKNOWN;
    if (!this.skip('(')) return ({ variable }) => variable(token);
    const args = this.list();
    return (evaluation) => {
      const values = args.map((arg) => arg(evaluation));
      const isCommand = token === 'shell' && values.length === 1;
      return isCommand ? evaluation.output(values.join('')) : apply(token, values, evaluation);
    };
  }

  private conditional(): Lazy {
    const [left, operator, right] = [this.expression(), this.next(), this.expression()];
    const block = (): Lazy => {
      const isBraced = this.skip('{');
      const inner = this.expression();
      if (isBraced) this.skip('}');
      return inner;
    };
    const then = block();
    const otherwise: Lazy = this.skip('else') ? block() : () => '';
    return (evaluation) => {
      const [first, second] = [left(evaluation), right(evaluation)];
      if (!isKnown(first + second) || !/^[=!]=$/.test(operator)) return UNKNOWN;
      return ((first === second) === (operator === '==') ? then : otherwise)(evaluation);
    };
  }
}
