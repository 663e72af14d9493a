import { isKnown, UNKNOWN } from '../core/unknown.ts';
import type { Call } from './call.ts';
import type { Status } from './conditions.ts';
import type { Scope } from './scope.ts';

/** Takes the next option. `scope.optionLetter` is how far it has come inside a cluster such as `-fv`. */
export function getopts({ args: [letters = '', name = '', ...given] }: Call, scope: Scope): Status {
  const args = given.length > 0 ? given : scope.positional.slice(1);
  let index = Number(scope.variables.get('OPTIND') ?? 1);
  const word = args[index - 1] ?? '';
  if (Number.isNaN(index) || !isKnown(word) || !isKnown(letters)) {
    for (const each of [name, 'OPTARG', 'OPTIND']) scope.set(each, UNKNOWN);
    return undefined;
  }
  if (word === '--' || !/^-./.test(word)) {
    scope.set('OPTIND', String(word === '--' ? index + 1 : index));
    scope.set(name, '?');
    return false;
  }
  const letter = word[++scope.optionLetter] ?? '';
  const rest = word.slice(scope.optionLetter + 1);
  const takesValue = letters.includes(`${letter}:`);
  const value = takesValue ? rest || args[index++] : '';
  if (takesValue || !rest) {
    index++;
    scope.optionLetter = 0;
  }
  const isValid = letter !== ':' && letters.includes(letter);
  scope.set(name, !isValid ? '?' : value !== undefined ? letter : letters.startsWith(':') ? ':' : '?');
  scope.set('OPTARG', isValid ? (value ?? letter) : letter);
  scope.set('OPTIND', String(index));
  return true;
}
