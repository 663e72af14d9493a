// A read that only shows which entries a file of credentials has shows none of them.
import type { Filter, ReadEffect } from '../../core/effects/files.ts';
import { readEnvFile, showsSpans } from '../../scan/env/file.ts';
import { isEncodedLine } from '../../scan/env/secrecy.ts';
import { mayShowSecret } from '../../scan/env/unseen.ts';
import type { Span } from '../../scan/spans.ts';
import { attempt } from '../../support/errors.ts';
import { entryOf } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { runJq } from '../../support/jq.ts';

/** A section's heading, or a setting's name. */
const LABEL = /^\s*(\[[\w .-]+\]\s*$|(?![^=]*:[^=]*@)([\w@/.:-]+)\s*=)/;

/** Tries it on the text, and on a copy whose every string is another of the same length. */
function queryShowsValues(host: Host, text: string, args: readonly string[]): boolean {
  const disguise = (_: string, value: unknown): unknown =>
    typeof value === 'string' ? value.replace(/./gs, (letter) => (letter === 'x' ? 'y' : 'x')) : value;
  const disguised = attempt(() => JSON.stringify(JSON.parse(text), disguise));
  // A file with no string in it is not what ctx takes it for.
  const shown = disguised?.includes('xx') ? runJq(host, args, disguised) : undefined;
  return shown === undefined || shown !== runJq(host, args, text);
}

function filtersShowValues(file: string, text: string, filters: readonly Filter[]): boolean {
  const values = Array.from(text.matchAll(/.+/g), ({ 0: line, index }): Span => {
    const [label = '', , name = ''] = LABEL.exec(line) ?? [];
    const isEncoded = isEncodedLine(name, line.slice(label.length));
    return { start: index + (isEncoded ? 0 : label.length), end: index + line.length };
  });
  return mayShowSecret(filters) || showsSpans(file, text, values, filters);
}

export function showsOnlyNames(host: Host, { path, through = [] }: ReadEffect): boolean {
  const [program, ...args] = through[0] ?? [];
  const text = program && (entryOf(path) ? readEnvFile(path) : '');
  if (text === undefined) return false;
  return !(program === 'jq' ? queryShowsValues(host, text, args) : filtersShowValues(path, text, through));
}
