// A jq program that only asks which entries a file of credentials has shows none of them.
import type { ReadEffect } from '../../core/effects/files.ts';
import { attempt } from '../../support/errors.ts';
import { readText } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { runJq } from '../../support/jq.ts';

/** Tries it on the file, and on a copy whose every text is another of the same length. */
export function showsOnlyShape(host: Host, { path, through }: ReadEffect): boolean {
  const [program, ...args] = through?.[0] ?? [];
  const text = program === 'jq' ? readText(path) : undefined;
  if (text === undefined) return false;
  const disguise = (_: string, value: unknown): unknown =>
    typeof value === 'string' ? value.replace(/./gs, (letter) => (letter === 'x' ? 'y' : 'x')) : value;
  const disguised = attempt(() => JSON.stringify(JSON.parse(text), disguise));
  // A file with no text in it is not what ctx takes it for.
  const shown = disguised?.includes('xx') ? runJq(host, args, disguised) : undefined;
  return shown !== undefined && shown === runJq(host, args, text);
}
