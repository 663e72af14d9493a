// Reads a subcommand's arguments as git does. The rules are in gitcli(7).
import { type Options, parseOptions } from '../support/options.ts';
import { words } from '../support/text.ts';

const opposite = (name: string): string => (name.startsWith('--no-') ? `--${name.slice(5)}` : `--no-${name.slice(2)}`);

/**
 * A grammar lists options with spaces between them. `-f|--force` is a flag, `-m|--message=` takes a value, and
 * `-S|--gpg-sign?` takes one only if it is attached. It needs every option that takes a value, every flag that ctx asks
 * about, and any flag whose name is the start of one of these.
 *
 * The result names an option by its long form. An option and its `--no-` form cancel whichever came before.
 */
export function parseArguments(args: readonly string[], grammar = '', abbreviates = true): Options {
  const longNames = new Map<string, string>();
  const syntax = { valued: '', attached: '', flags: '' };
  for (const entry of words(grammar)) {
    const names = entry.replace(/[=?]$/, '').split('|');
    const [first = '', name = first] = names;
    longNames.set(first, name);
    if (entry.endsWith('=')) syntax.valued += ` ${names.join(' ')}`;
    else if (name.startsWith('--')) syntax.flags += ` ${name}`;
    if (entry.endsWith('?')) syntax.attached += ` ${first}`;
    if (name.startsWith('--')) syntax.flags += ` ${opposite(name)}`;
  }
  const options = parseOptions(args, { ...syntax, flags: abbreviates ? syntax.flags : undefined });
  const later = new Set<string>();
  for (const { name: typed, value } of options.list.splice(0).reverse()) {
    const name = longNames.get(typed) ?? typed;
    if (!later.has(opposite(name))) options.list.push({ name, value });
    later.add(name);
  }
  options.list.reverse();
  return options;
}
