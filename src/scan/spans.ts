export interface Span {
  start: number;
  end: number;
}

/** `label` says what sort of secret stands there. */
export type TokenSpan = Span & { label: string };

/** In order, without those that lie inside another. Of two equal spans, the first stays. */
export function outermost<T extends Span>(spans: readonly T[]): T[] {
  let reached = -1;
  return spans
    .toSorted((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ end }) => {
      const isNew = end > reached;
      if (isNew) reached = end;
      return isNew;
    });
}

export function replaceSpans(text: string, spans: readonly Span[], replacement: string): string {
  let result = '';
  let done = 0;
  for (const { start, end } of outermost(spans)) {
    if (start >= done) result += text.slice(done, start) + replacement;
    done = end;
  }
  return result + text.slice(done);
}

/** The text with spaces in place of the spans, so that offsets hold. */
export function blankedOut(text: string, spans: readonly Span[]): string {
  const characters = spans.length ? text.split('') : [text];
  for (const { start, end } of spans) characters.fill(' ', start, end);
  return characters.join('');
}

/** Numbers the lines of spans that are in order. */
export function withLines<T extends Span>(text: string, spans: readonly T[]): (T & { line: number })[] {
  let line = 1;
  let lineEnd = spans.length ? text.indexOf('\n') : -1;
  return spans.map((span) => {
    for (; lineEnd >= 0 && lineEnd < span.start; line++) lineEnd = text.indexOf('\n', lineEnd + 1);
    return { ...span, line };
  });
}

/** How many leading items of a sorted range satisfy `isBefore`, as an index. */
export function partitionPoint(low: number, high: number, isBefore: (index: number) => boolean): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
