// Each reader lists what it models. Any other feature may change any value, so values become unknown. Commands stay
// certain: the rules pass an uncertain deploy, but stop one whose target cannot be told.
import { LOADED, UNKNOWN } from '../../../core/unknown.ts';
import type { Env } from '../../../support/host.ts';
import type { Options } from '../../../support/options.ts';
import { words } from '../../../support/text.ts';

/** The text of each feature that is not modelled. */
export type Features = readonly string[];

export const isAmong = (modelled: string, name: string): boolean => words(modelled).includes(name);

export const otherOptions = (modelled: string, { list }: Options): string[] =>
  list.flatMap(({ name, value = '' }) => (isAmong(modelled, name) ? [] : `${name} ${value}`));

/** A secret stays one. */
export const doubted = (value = ''): string => (value.includes(LOADED) ? LOADED : UNKNOWN);

/** A doubted value is kept where it names the program, or nothing of that command would be judged. */
export const startsCommand = (text: string, at: number): boolean =>
  /(^|[\n;&|])[\s@+-]*$/.test(text.slice(Math.max(at - 200, 0), at));

/** Replaces each hole in a template by the value of its code, which is the pattern's one group. */
export const filledIn = (text: string, holes: RegExp, features: Features, evaluate: (code: string) => string): string =>
  text.replace(holes, (_, code: string, at: number) => {
    const value = evaluate(code);
    return features.length === 0 || startsCommand(text, at) ? value : doubted(value);
  });

export const unknownValues = (names: readonly string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, UNKNOWN]));

export const variablesNamedIn = (features: Features): string[] => features.join(' ').match(/\b[A-Z][A-Z\d_]*\b/g) ?? [];

/** Where there are such features, no variable that the runner sets is known, nor is any that they name. */
export function doubtedEnv(env: Env, features: Features): Env {
  const names = features.length === 0 ? [] : [...Object.keys(env), ...variablesNamedIn(features)];
  return { ...env, ...Object.fromEntries(names.map((name) => [name, doubted(env[name])])) };
}
