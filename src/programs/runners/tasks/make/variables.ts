// Make's variables, and the expansion of `$(...)`. `$(shell ...)` is read as any script is, and never run.
import { isKnown, UNKNOWN } from '../../../../core/unknown.ts';
import type { Env } from '../../../../support/host.ts';
import { words } from '../../../../support/text.ts';
import { doubted, type Features } from '../unmodelled.ts';
import { substituted, type textFunctions } from './functions.ts';

/** What an expansion needs from the run of make that it is part of. */
export interface Workplace {
  functions: ReturnType<typeof textFunctions>;
  /** Any variable may have been set by what ctx cannot read or does not model. */
  isDoubted: boolean;
  doubt(features: Features): void;
  countStep(): void;
  /** A command's output, as one line. */
  shell(command: string): string;
  notice(name: 'error' | 'eval', text: string): string;
}

interface Variable {
  value: string;
  /** Its value was expanded when it was set. */
  isSimple?: boolean;
  /** A plain assignment leaves it alone. */
  fixedBy?: 'command line' | 'override';
  /** What it was before it was doubted. */
  formerValue?: string;
}

export interface Assignment extends Pick<Variable, 'value' | 'fixedBy'> {
  name: string;
  operator: string;
  isExported?: boolean;
}

const MAX_LENGTH = 100_000;
/** The variables that make sets by itself: automatic ones, those about the run, and those of its built-in rules. */
const BUILT_IN =
  /^([@%<?^+|*][DF]?|\.[A-Z_]+|MAKE(_[A-Z]+|LEVEL|FLAGS|OVERRIDES|INFO)|MFLAGS|SUFFIXES|(COMPILE|LINK|PREPROCESS|LEX|YACC)(\.\w+)?|ARFLAGS|AS|CPP|FC|LD|LINT|OUTPUT_OPTION|TEX|TEXI2DVI)$/;

/** The position of the first of these characters that is outside all brackets, or -1. */
export function indexOutside(text: string, wanted: string): number {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const sign = text[at] ?? '';
    if (depth === 0 && wanted.includes(sign)) return at;
    if (sign === '(' || sign === '{') depth++;
    else if ((sign === ')' || sign === '}') && depth > 0) depth--;
  }
  return -1;
}

function closingOf(text: string, start: number): number {
  const [opening, closing] = text[start] === '(' ? '()' : '{}';
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    if (text[at] === opening) depth++;
    else if (text[at] === closing && --depth === 0) return at;
  }
  return text.length;
}

export function splitArguments(text: string, most = Infinity): string[] {
  const comma = most > 1 ? indexOutside(text, ',') : -1;
  return comma < 0 ? [text] : [text.slice(0, comma), ...splitArguments(text.slice(comma + 1), most - 1)];
}

export class Variables {
  private readonly own = new Map<string, Variable>();
  /** `*` is all of them. */
  private readonly exported: Set<string>;

  constructor(
    private readonly place: Workplace,
    private readonly inherited: Env,
    private readonly outer?: Variables,
    private readonly expanding = new Set<string>(),
  ) {
    this.exported = new Set(outer?.exported);
  }

  /** The variables of one target, loop or `$(call ...)`. */
  within(values: Record<string, string> = {}): Variables {
    const inner = new Variables(this.place, this.inherited, this, this.expanding);
    for (const [name, value] of Object.entries(values)) inner.own.set(name, { value, isSimple: true });
    return inner;
  }

  find(name: string): Variable | undefined {
    const found = this.own.get(name) ?? this.outer?.find(name);
    const value = found || this.outer ? undefined : this.inherited[name];
    return value === undefined ? found : { value, isSimple: true };
  }

  private isExported(name: string): boolean {
    return this.exported.has(name) || this.exported.has('*');
  }

  /** The variables that the makefile hands to its commands. */
  exportedNames(from: Variables = this): string[] {
    const own = [...this.own.keys()].filter((name) => from.isExported(name) || this.inherited[name] !== undefined);
    return [...(this.outer?.exportedNames(from) ?? []), ...own.filter((name) => /^(?!SHELL$)[A-Za-z_]\w*$/.test(name))];
  }

  /** An unknown variable of the environment may not be there at all, and then it is not exported. */
  handedOn(name: string): string | undefined {
    return this.inherited[name] === UNKNOWN && !this.isExported(name) ? UNKNOWN : this.get(name);
  }

  doubt(): void {
    for (const [name, { value, fixedBy, formerValue = value }] of this.own)
      if (!fixedBy && !/^(\.|MAKE)/.test(name)) this.own.set(name, { value: doubted(value), formerValue });
  }

  /** Without `isSure`, the assignment stands under a condition that ctx cannot decide. */
  assign({ name, operator, value, fixedBy, isExported }: Assignment, isSure = true): void {
    const before = this.find(name);
    if (!isKnown(name)) this.place.isDoubted = true;
    if (isExported) this.exported.add(name);
    if ((before?.fixedBy && !fixedBy) || (operator === '?=' && before)) return;
    const isAppended = operator === '+=' && before !== undefined;
    // What `override` leaves of a variable of the command line, or of one that is not modelled, is not modelled either.
    const isContested = before?.fixedBy === 'command line' || (before?.fixedBy && before.value === UNKNOWN);
    if (isContested && fixedBy === 'override') this.own.set(name, { value: UNKNOWN, fixedBy });
    else if (this.place.isDoubted && /^[?+]/.test(operator) && (!before || before.formerValue !== undefined))
      this.own.set(name, { value: UNKNOWN, fixedBy, formerValue: `${before?.formerValue ?? ''} ${value}` });
    else {
      const isSimple = isAppended ? before.isSimple : /^[:!]/.test(operator);
      const expanded = (): string => (operator === '!=' ? this.place.shell(this.expand(value)) : this.expand(value));
      const text = !isSure ? UNKNOWN : isSimple ? expanded() : value;
      this.own.set(name, { value: isAppended ? `${before.value} ${text}`.trimStart() : text, isSimple, fixedBy });
    }
  }

  get(name: string): string | undefined {
    const variable = this.find(name);
    if (!isKnown(name) || this.expanding.has(name)) return UNKNOWN;
    if (!variable) return this.place.isDoubted || BUILT_IN.test(name) ? UNKNOWN : undefined;
    if (variable.isSimple) return variable.value;
    this.expanding.add(name);
    try {
      return this.expand(variable.value);
    } finally {
      this.expanding.delete(name);
    }
  }

  expand(text: string): string {
    let result = '';
    let at = 0;
    for (let dollar = text.indexOf('$'); dollar >= 0; dollar = text.indexOf('$', at)) {
      this.place.countStep();
      const sign = text[dollar + 1] ?? '';
      const end = sign === '(' || sign === '{' ? closingOf(text, dollar + 1) : dollar + 1;
      const value = sign === '$' ? '$' : this.reference(end > dollar + 1 ? text.slice(dollar + 2, end) : sign);
      // An unset variable is empty, but a folder's name may come from an environment that the hook does not see.
      result += text.slice(at, dollar) + (value ?? (text[end + 1] === '/' ? UNKNOWN : ''));
      at = end + 1;
      if (result.length > MAX_LENGTH) return UNKNOWN;
    }
    return result + text.slice(at);
  }

  private reference(inner: string): string | undefined {
    const [, name, rest = ''] = /^([a-z-]+)\s+(.*)$/s.exec(inner) ?? [];
    if (name) return this.apply(name, rest);
    const expanded = this.expand(inner);
    const [, variable, from = '', to = ''] = /^([^:]*):([^=]*)=(.*)$/s.exec(expanded) ?? [];
    if (variable === undefined) return this.get(expanded);
    const stem = from.includes('%') ? '' : '%';
    return substituted(stem + from, stem + to, this.get(variable) ?? '');
  }

  /** For text whose expansion hangs on an unknown value. It may set variables. */
  private skip(text: string): string {
    const called = Array.from(text.matchAll(/\bcall\s+([^,)]+)/g), ([, name = '']) => this.find(name)?.value);
    const evaluated = (text + called.join()).match(/\$[({]eval\s[^=$]*/g);
    if (evaluated) this.place.doubt(evaluated);
    return UNKNOWN;
  }

  private apply(name: string, rest: string): string {
    if (name === 'shell') return this.place.shell(this.expand(rest));
    if (name === 'error' || name === 'eval') return this.place.notice(name, this.expand(rest));
    const compute = Object.hasOwn(this.place.functions, name) ? this.place.functions[name] : undefined;
    const args = splitArguments(rest, name === 'if' || name === 'foreach' ? 3 : compute?.length);
    const [first = '', second = '', third = ''] = args;
    if (name === 'if') {
      const condition = this.expand(first).trim();
      return isKnown(condition) ? this.expand(condition ? second : third) : this.skip(rest);
    }
    if (name === 'or' || name === 'and') {
      let value = '';
      for (const arg of args) {
        value = this.expand(arg).trim();
        if (!isKnown(value)) return this.skip(rest);
        if ((value === '') === (name === 'and')) break;
      }
      return value;
    }
    if (name === 'foreach') {
      const each = (word: string): string => this.within({ [first.trim()]: word }).expand(third);
      const list = this.expand(second);
      return isKnown(list) ? words(list).map(each).join(' ') : this.skip(rest);
    }
    const values = args.map((arg) => this.expand(arg));
    const subject = values[0]?.trim() ?? '';
    if (name === 'info' || name === 'warning') return '';
    if (name === 'call' && this.find(subject)) {
      // The arguments of a call around this one are hidden.
      const numbered = Array.from({ length: Math.max(values.length, 10) }, (_, at) => [at, values[at] ?? '']);
      return this.within(Object.fromEntries(numbered)).get(subject) ?? '';
    }
    if (name === 'origin' && !this.find(subject) && this.get(subject) === undefined) return 'undefined';
    const isComputed = values.length === compute?.length && (name === 'strip' || values.every(isKnown));
    return isComputed ? compute(...values) : UNKNOWN;
  }
}
