// Secrets that their place in a known kind of file gives away, although a person may have chosen them.
import { memoize, once } from '../../../support/memo.ts';
import type { TokenSpan } from '../../spans.ts';
import { clientPlaces } from './clients.ts';
import { frameworkPlaces } from './frameworks.ts';
import { keyPlaces } from './keys.ts';

export const secretPlaces = once(() => [...keyPlaces(), ...frameworkPlaces(), ...clientPlaces()]);

const withIndices = memoize((pattern: RegExp) => new RegExp(pattern, `${pattern.flags}d`));

export function* findPlacedSecrets(text: string, fileName = ''): Generator<TokenSpan> {
  for (const { label, file, sign, pattern, isSecret } of secretPlaces()) {
    if (!file?.test(fileName) && !sign?.test(text)) continue;
    for (const { indices } of text.matchAll(withIndices(pattern))) {
      const [start = 0, end = 0] = indices?.slice(1).find(Boolean) ?? [];
      if (isSecret?.(text.slice(start, end)) ?? true) yield { label, start, end };
    }
  }
}
