// What a word of a command line is, by its shape and by the option before it. It knows no program.
import { words } from '../support/text.ts';

export interface Argument {
  text: string;
  /** The option that it follows. A switch cannot be told from an option with a value, so it may be an operand too. */
  option?: string;
}

const OPTION = /^(--?[\w.-]+)(?:=(.*))?$/s;

/** The words that are no options, and the values that are joined to one. */
export function argumentsIn(args: readonly string[]): Argument[] {
  return args.flatMap((word, index): Argument | [] => {
    const [, option, text] = OPTION.exec(word) ?? [];
    if (option) return text ? { option, text } : [];
    const before = args[index - 1] ?? '';
    return /^--?\w[\w.-]*$/.test(before) ? { option: before, text: word } : { text: word };
  });
}

/** The values of options that are written `-mTEXT`. Several switches in one word look the same. */
export const attachedValues = (args: readonly string[]): Argument[] =>
  args.flatMap((word) => (/^-\w[\w.-]+$/.test(word) ? { option: word.slice(0, 2), text: word.slice(2) } : []));

/** The plain words that may be subcommands, such as `issue` and `create`. */
export const subcommandsIn = (args: readonly Argument[]): string[] =>
  args.flatMap(({ text, option }) => (!option && /^[a-z][\w:-]*$/.test(text) ? text : [])).slice(0, 4);

/** The parts of some names, in lower case: `auth:print-token` has three. */
export const partsOf = (names: readonly string[]): string[] =>
  words(
    names
      .join(' ')
      .toLowerCase()
      .replace(/[:._-]/g, ' '),
  );

/** Programs that search, test or format the project say so in their names. */
export const isLocalTool = (name: string): boolean =>
  /grep|^rg$|find$|lint|fmt$|.test(er)?$|spec$|unit$|^(jest|mocha)$/.test(name);
