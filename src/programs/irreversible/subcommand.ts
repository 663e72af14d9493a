// Whether a subcommand asks for what cannot be undone. ctx knows nothing of the program's grammar.
import type { Call } from '../../shell/call.ts';
import { wordsOf } from '../../support/tool-names.ts';
import { isAimedAtProduction } from '../databases/server.ts';
import { CONFIRMS, TEXT_OPTION, THROWAWAY_NAME, type Word } from '../unknown-arguments.ts';
import {
  DATABASE_ENGINE,
  isLasting,
  isLossVerb,
  isOtherVerb,
  isPart,
  lossByWords,
  objectIn,
  withEngineAsNoun,
} from './phrase.ts';

const MAX_SUBCOMMAND_WORDS = 5;
const SUBCOMMAND = /^[a-z]+([:_-][a-z]+)*$/i;
/** What follows one of these is a name or a text, and no command of this program. */
export const TAKES_NAMES =
  /^(help|man|docs?|explain|show|find|grep|tests?|spec|bench|run|watch|build|lint|new|g|generate|make|install|ask|say|mcp|switch|checkout|open|edit|start)$/;
/** Package managers say these too, as do programs that only forget an entry in their own settings. */
const MILD_VERB = /^(remove|rm|del|purge|erase)$/;
const NO_PACKAGE = /^(database|db|volume|bucket|project|cluster|instance|table|key|token)$/;
const OFTEN_AN_ENTRY =
  /^(repo|repository|registry|server|service|account|workspace|environment|app|application|key|collection)$/;
const INSISTS = /^--(yes|confirm|auto-approve|all)$/;

/** The words that say what is done to what, and the operands after them, which are names. */
function phraseOf(operands: readonly string[], at: number): [phrase: string[], names: string[]] {
  const own = wordsOf(operands[at] ?? '').map(withEngineAsNoun);
  const after = operands.slice(at + 1);
  if (objectIn(own)) return [own, after];
  const group = operands.slice(0, at).findLast((word) => SUBCOMMAND.test(word)) ?? '';
  const before = wordsOf(withEngineAsNoun(group));
  const [noun = '', next = ''] = [before.at(-1), after[0]];
  // As in `project remove member dana`.
  if (isPart(next) && after.length > 1) return [[...own, next], after.slice(1)];
  const isNoun = isLasting(next) || /^((api|access|ssh|deploy)-(key|token)s?|resource-group)$/.test(next);
  // In `bookmark delete db`, the last word is the bookmark's name.
  const isName = noun !== '' && after.length === 1;
  return isNoun && !isName && !isLasting(noun) && !isPart(noun)
    ? [[...own, ...wordsOf(next)], after.slice(1)]
    : [[...before, ...own], after];
}

/** In `remove vault` or `delete app`, the noun may as well be the name of a package, a file or a process. */
function mayMeanLess(
  { args }: Call,
  words: readonly Word[],
  phrase: string[],
  names: string[],
  isFirst: boolean,
): boolean {
  const [verb = '', object = ''] = [phrase.find(isLossVerb), objectIn(phrase)];
  const isNamed = names.length > 0 || words.some(({ option = '' }) => /^--(\w+-)?(name|id)$/.test(option));
  if (verb === 'uninstall') return true;
  if (isFirst && phrase[0] === verb && MILD_VERB.test(verb)) return !isNamed || !NO_PACKAGE.test(object);
  if (phrase.length > 2 || !OFTEN_AN_ENTRY.test(object) || args.some((arg) => CONFIRMS.test(arg))) return false;
  return MILD_VERB.test(verb) || (phrase[0] === 'delete' && !isNamed);
}

/** For a verb with no noun, as in `dbtool drop shop` and `skyctl delete --volume 7`. */
function impliedNoun(call: Call, words: readonly Word[], verb: string, names: readonly string[]): string[] {
  const [option, other] = words.flatMap((word) => word.option ?? []);
  if (/^(drop|destroy)$/.test(verb) && /^db|db(ctl|cli)?$/.test(call.name)) return ['database'];
  // Generators say `destroy model User`, and test harnesses say it with no name.
  const isMeant = names.length === 1 || (names.length === 0 && call.args.some((arg) => INSISTS.test(arg)));
  const isLess = names.some((name) => /[./]/.test(name) || isOtherVerb(name) || isPart(name));
  if (/^(destroy|teardown|nuke|wipe)$/.test(verb) && ((isMeant && !isLess) || isAimedAtProduction(call)))
    return ['deployment'];
  return option && !other && names.length === 0 && verb !== 'reset' ? wordsOf(option) : [];
}

/** Follows "this would". */
export function lossBySubcommand(call: Call, words: readonly Word[]): string | undefined {
  // Any option may be a switch, and the word after it a part of the subcommand.
  const isOperand = ({ text, option }: Word): boolean =>
    !option ||
    (!/^(-s|--scope|--from|--source)$/.test(option) &&
      !TEXT_OPTION.test(option) &&
      (isLossVerb(text) || isLasting(text) || DATABASE_ENGINE.test(text)));
  // An option may be the subcommand, as in `skyctl --delete-database shop`.
  const asked = /^--([a-z]+-[a-z]+)(=|$)/.exec(call.args[0] ?? '')?.[1];
  const operands =
    asked && wordsOf(asked).some(isLossVerb)
      ? [asked, ...words.map(({ text }) => text)]
      : words.filter(isOperand).map(({ text }) => text);
  const at = operands
    .slice(0, MAX_SUBCOMMAND_WORDS)
    .findIndex((word) => SUBCOMMAND.test(word) && wordsOf(word).some(isLossVerb));
  if (at < 0) return undefined;
  const leading = [0, at - 1, at].map((each) => wordsOf(operands[each] ?? '')[0] ?? '');
  if (leading.some((word) => TAKES_NAMES.test(word) || isOtherVerb(word))) return undefined;
  if (operands.at(-1) === 'help' || call.args.at(-1) === '-h') return undefined;

  const [said, names] = phraseOf(operands, at);
  // A branch or a ticket may be called `drop-db` too. A deletion would go on to say which.
  if (
    at > 0 &&
    /[_-]/.test(operands[at] ?? '') &&
    operands[at] === call.args.at(-1) &&
    !/key|token/.test(operands[at] ?? '')
  )
    return undefined;
  const phrase = said.length > 1 ? said : [...impliedNoun(call, words, said[0] ?? '', names), ...said];
  if (mayMeanLess(call, words, phrase, names, at === 0)) return undefined;
  const isMadeByLine = (name: string): boolean =>
    call.commands.some((argv) => argv[0] === call.command.argv[0] && argv.includes('create') && argv.includes(name));
  const isThrowaway = names.length > 0 && names.every((name) => THROWAWAY_NAME.test(name) || isMadeByLine(name));
  if (isThrowaway && !isAimedAtProduction(call)) return undefined;
  return lossByWords(phrase, [call.name, ...operands.slice(0, at)].flatMap(wordsOf));
}
