// The arguments of a program whose options ctx does not know.

export interface Word {
  text: string;
  /** The option before it, whose value it may be. */
  option?: string;
}

const MAX_WORDS = 200;

export const CONFIRMS = /^(-[yf]|--(yes|force|confirm|auto-approve|no-prompt|non-interactive))$/;
export const TEXT_OPTION =
  /^(-[mkt]|--(message|title|summary|body|text|description|comment|prompt|pattern|grep|filter|name))$/;
export const THROWAWAY_NAME =
  /(^|[_-])(test|testing|e2e|te?mp|scratch|cache)([_-]?\d+)?$|^(test|e2e|te?mp|scratch)[_-]/i;

export function wordsIn(args: readonly string[]): Word[] {
  return args.slice(0, MAX_WORDS).flatMap((arg, at): Word[] => {
    const [, option, value] = /^(--?[\w-]+)=(.*)/s.exec(arg) ?? [];
    if (value !== undefined) return [{ text: value, option }];
    const before = args[at - 1] ?? '';
    const takesValue = /^--?\w[\w-]*$/.test(before) && (!CONFIRMS.test(before) || before === '-f');
    return arg.startsWith('-') ? [] : [{ text: arg, option: takesValue ? before : undefined }];
  });
}
