// A client takes a replacement for a tool's output only in the shape of the original.
import type { Scanner } from '../../scan/types.ts';
import { type Fields, isFields } from '../../support/fields.ts';
import { MAX_ARGUMENT_DEPTH } from '../../support/tool-arguments.ts';

/** Pictures and sound, which a mask would only corrupt. */
const isMedia = (holder: Fields, key: string): boolean =>
  key === 'base64' ||
  (key === 'stdout' && holder.isImage === true) ||
  ((key === 'data' || key === 'blob') && ('mimeType' in holder || 'media_type' in holder));

function mapTexts(value: unknown, change: (text: string) => string, depth = 0): unknown {
  if (typeof value === 'string') return change(value);
  if (depth > MAX_ARGUMENT_DEPTH) return value;
  if (Array.isArray(value)) return value.map((each) => mapTexts(each, change, depth + 1));
  if (!isFields(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, isMedia(value, key) ? each : mapTexts(each, change, depth + 1)]),
  );
}

/** A copy with the known values and tokens masked, or undefined if there are none. */
export async function maskOutput(output: unknown, scanner: Scanner): Promise<unknown> {
  const texts = new Map<string, string>();
  mapTexts(output, (text) => {
    texts.set(text, text);
    return text;
  });
  // Nearly all output is clean, and one scan shows that faster than one for each field.
  const whole = [...texts.keys()].join('\n');
  if (!whole.trim() || (await scanner.maskSecrets(whole)) === whole) return undefined;
  for (const text of texts.keys()) texts.set(text, await scanner.maskSecrets(text));
  const hasChanged = [...texts].some(([text, masked]) => text !== masked);
  return hasChanged ? mapTexts(output, (text) => texts.get(text) ?? text) : undefined;
}
