// Secrets that their place in a known kind of file gives away, although a person may have chosen them.
import { memoize, once } from '../../../support/memo.ts';
import { partitionPoint, type TokenSpan } from '../../spans.ts';
import { pickerOf } from '../signs.ts';
import { clientPlaces } from './clients.ts';
import { connectionPlaces } from './connections.ts';
import { frameworkPlaces } from './frameworks.ts';
import { keyPlaces } from './keys.ts';

/** A manual may show one kind of settings among much else, so a sign speaks only for the text around it. */
const REACH_OF_SIGN = 1500;
const CLOSE_BY = 160;

export const secretPlaces = once(() => [
  ...keyPlaces(),
  ...frameworkPlaces(),
  ...clientPlaces(),
  ...connectionPlaces(),
]);

const placesIn = once(() => pickerOf(secretPlaces(), ({ keywords = '' }) => keywords));
const everywhere = memoize((pattern: RegExp) => new RegExp(pattern, `${pattern.flags.replace('g', '')}gd`));

export function* findPlacedSecrets(text: string, fileName = ''): Generator<TokenSpan> {
  const mentioned = placesIn()(text);
  for (const place of secretPlaces()) {
    const { label, file, sign, pattern, isSecret } = place;
    const isNamed = file?.test(fileName) === true;
    if (!isNamed && (!mentioned.includes(place) || sign?.test(text) === false)) continue;
    const signs = once(() => Array.from(sign ? text.matchAll(everywhere(sign)) : [], ({ index }) => index));
    const isNearSign = (at: number): boolean => {
      const first = partitionPoint(0, signs().length, (each) => (signs()[each] ?? 0) < at - REACH_OF_SIGN);
      return (signs()[first] ?? Number.POSITIVE_INFINITY) < at + REACH_OF_SIGN;
    };
    for (const { indices } of text.matchAll(everywhere(pattern))) {
      const [start = 0, end = 0] = indices?.slice(1).find(Boolean) ?? [];
      if (
        (isSecret?.(text.slice(start, end), text.slice(Math.max(0, start - CLOSE_BY), end + CLOSE_BY)) ?? true) &&
        (isNamed || !sign || isNearSign(start))
      )
        yield { label, start, end };
    }
  }
}
