// The names that a context goes by, and which contexts a text names.
import { labelOf, privateDomain, squashed } from '../../../registry/organisation-names.ts';
import { nameKey, namesHeld } from '../../../registry/systems/holders.ts';
import type { Context } from '../../../registry/types.ts';
import { isCommonWord } from '../../../scan/names/common-words.ts';
import { isOrdinaryWord } from '../../../scan/names/ordinary-words.ts';
import { words } from '../../../support/text.ts';

/** Words that say what a company does or is, which people leave out when they speak of it. */
const TRADE_WORDS = new Set(
  words(`
    inc corp corporation co company llc llp ltd limited gmbh ag plc sa bv ab oy pty group holdings partners ventures
    international global worldwide enterprises industries digital software systems solutions services technologies
    technology tech labs lab studio studios agency consulting consultants media interactive creative design analytics data
    cloud networks security games bank banking capital finance financial insurance payments health healthcare medical
    pharma bio energy logistics traders trading retail foods motors robotics telecom engineering research ai hq
  `),
);

/** "Northwind" for "Northwind Digital". There is none where the rest is a word in its own right, as in "Summit Health". */
export function shortForm(name: string): string | undefined {
  const parts = name
    .trim()
    .split(/[\s_,.-]+/)
    .filter(Boolean);
  const kept = parts.slice(0, parts.findLastIndex((part) => !TRADE_WORDS.has(part.toLowerCase())) + 1);
  const short = kept.join(' ');
  return short.length > 2 && kept.length < parts.length && !isCommonWord(short) && !isOrdinaryWord(short)
    ? short
    : undefined;
}

/** GLX is short for Globex. OPS is short for no client, and would match everybody's `ops-box`. */
function abbreviates(short: string, name: string): boolean {
  const letters = [...squashed(short)];
  return letters.length > 2 && new RegExp(`^${letters.join('.*?')}`).test(squashed(name));
}

type Named = Pick<Context, 'name' | 'shared' | 'terms' | 'domains' | 'tickets'>;

function keysOf({ name, terms, domains, tickets }: Named): string[] {
  const full = [name, ...terms, ...domains.filter((domain) => privateDomain(domain) === domain).map(labelOf)];
  const prefixes = tickets.filter((prefix) => full.some((each) => abbreviates(prefix, each)));
  return [...full, ...full.flatMap((each) => shortForm(each) ?? []), ...prefixes].map(nameKey);
}

/** As in `eu-central-1` and `europe-west4`, which are no client's. */
const REGION = /(?<![a-z])([a-z]{2}|europe|asia|australia|\w+america)-(north|south|east|west|central)+-?\d/g;

/** The contexts whose names are whole words of a text. */
export type NameFinder = (text: string) => string[];

export function nameFinder(contexts: readonly Named[]): NameFinder {
  const names = contexts.flatMap((context) =>
    // Only a shared context's own name can be a common word and still mean it, as in `personal-acme-test`.
    keysOf(context).flatMap((key) => (isCommonWord(key) && !context.shared ? [] : { key, context: context.name })),
  );
  return (text) => [...new Set(namesHeld(text.replace(REGION, ' '), names).map(({ context }) => context))];
}
