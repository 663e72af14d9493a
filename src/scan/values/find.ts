import type { Match } from '../types.ts';
import { visitFingerprints } from './fingerprints.ts';
import type { ValueIndex } from './value-index.ts';

/** Lines as the `base64` program wraps them, which may cut a value in two. */
const WRAPPED_BASE64 = /\n(?:[ \t]{0,40}[A-Za-z\d+/]{60,76}\r?\n){1,1000}[ \t]{0,40}[A-Za-z\d+/]{1,76}={0,2}/g;

function findInPlace(index: ValueIndex, text: string): Match[] {
  const matches: Match[] = [];
  visitFingerprints(text, index.key, index.filter, (fingerprint, end) => {
    for (const { length, name = 'a value', file, repo } of index.valuesAt(text, end, fingerprint)) {
      matches.push({
        kind: 'known-value',
        label: 'a value from a secret file',
        detail: `${name} from ${file} in ${repo.name}`,
        context: repo.context,
        start: end - length,
        end,
      });
    }
  });
  return matches;
}

export function findKnownValues(index: ValueIndex, text: string): Match[] {
  const blocks = text.length > 60 ? [...`\n${text}`.matchAll(WRAPPED_BASE64)] : [];
  const inBlocks = blocks.flatMap(({ 0: block, index: start }) =>
    findInPlace(index, block.replace(/\s/g, '')).map((match) => ({ ...match, start, end: start + block.length - 1 })),
  );
  return [...findInPlace(index, text), ...inBlocks];
}
