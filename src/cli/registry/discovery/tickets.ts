import { words } from '../../../support/text.ts';
import type { PastCommit } from './evidence.ts';

const TICKET = /(?<![\w-])([A-Z][A-Z\d]{1,9})-(\d+)(?!\.?\d|[A-Za-z])/g;

/** Standards, algorithms and advisories are numbered like tickets. */
const NOT_A_PROJECT = new Set(
  words(`
    UTF UCS ISO IEC IEEE RFC BCP PEP JEP JSR KEP ADR SHA MD CRC AES RSA TLS SSL PKCS FIPS NIST CVE CWE GHSA RUSTSEC SNYK
    ES ECMA HTTP IPV WCAG SOC PCI GPL LGPL AGPL BSD MPL CC GPT COVID UTC GMT GH PR MR ISSUE BUG FIX TASK STEP PHASE
    PART DAY WEEK SPRINT RC WIP TODO TEST JDK JAVA NODE PHP PSR ERC EIP BIP X86 ARM
  `),
);

const MIN_TICKETS = 2;

/** The prefixes that a history uses for several different tickets, the commonest first. */
export function ticketPrefixes(commits: readonly PastCommit[]): string[] {
  const numbers = new Map<string, Set<string>>();
  for (const { subject } of commits) {
    for (const [, prefix = '', number = ''] of subject.matchAll(TICKET)) {
      if (!NOT_A_PROJECT.has(prefix)) numbers.set(prefix, (numbers.get(prefix) ?? new Set<string>()).add(number));
    }
  }
  return [...numbers]
    .filter(([, seen]) => seen.size >= MIN_TICKETS)
    .sort(([, a], [, b]) => b.size - a.size)
    .map(([prefix]) => prefix);
}
