// The expressions of a justfile. A command in backticks is read as any script is, and never run.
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
}

/** An expression, read but not yet worked out: only the arm of an `if` that is taken may have effects. */
export type Lazy = (evaluation: Evaluation) => string;

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '' };

export function unquoted(token: string): string {
  const width = /^('''|"""|```)/.test(token) && token.length >= 6 ? 3 : 1;
  const body = token.slice(width, -width);
  return token.startsWith('"') ? body.replace(/\\(.)/gs, (_, letter: string) => ESCAPES[letter] ?? letter) : body;
}

function apply(name: string, args: string[], { constants, environment }: Evaluation): string {
  const [first = '', second, third = ''] = args;
  if (Object.hasOwn(constants, name)) return constants[name] ?? UNKNOWN;
  if (/^env(_var(_or_default)?)?$/.test(name)) return environment(first) ?? second ?? UNKNOWN;
  if (name === 'quote') return shellQuote(first);
  if (!args.every(isKnown)) return UNKNOWN;
  const results: Record<string, () => string> = {
    join: () => path.join(...args),
    clean: () => path.normalize(first),
    absolute_path: () => path.resolve(constants.justfile_directory ?? '', first),
    parent_directory: () => path.dirname(first),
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

  expression(): Lazy {
    const left: Lazy = this.skip('if') ? this.conditional() : this.peek() === '/' ? () => '' : this.value();
    if (!['+', '/', '&&', '||'].includes(this.peek() ?? '')) return left;
    const [operator, right] = [this.next(), this.expression()];
    return (evaluation) => {
      const first = left(evaluation);
      if (operator === '+' || operator === '/') return first + (operator === '/' ? '/' : '') + right(evaluation);
      if (!isKnown(first)) return UNKNOWN;
      return (first === '') === (operator === '||') ? right(evaluation) : first;
    };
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
      return token === 'shell' && values.length === 1
        ? evaluation.output(values.join(''))
        : apply(token, values, evaluation);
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
