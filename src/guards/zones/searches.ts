// What a search would print of a closed file that it passes over.
import path from 'node:path';
import type { ReadEffect } from '../../core/effects/files.ts';
import { isIgnoredByGit } from '../../git/run.ts';
import type { Zone } from '../../registry/zones.ts';
import { readEnvFile, showsAny, showsSecret, showsSpans } from '../../scan/env/file.ts';
import type { Span } from '../../scan/spans.ts';
import type { Scanner } from '../../scan/types.ts';
import type { Host } from '../../support/host.ts';

/** Only grep, rg and a client's search tool are tried on the file. */
export const isTriedSearch = ({ through }: ReadEffect): boolean => /^([ef]?grep|rg)$/.test(through?.[0]?.[0] ?? '');

export const findsNothing = (search: ReadEffect, file: string): boolean =>
  isTriedSearch(search) && !showsAny(file, search.through ?? []);

function isSkipped(host: Host, { path: top, skips = {} }: ReadEffect, file: string): boolean {
  const { hidden, ignored, types = [] } = skips;
  const extension = path.extname(file).slice(1).replace('yml', 'yaml');
  if (types.length > 0 && !types.includes(extension)) return true;
  return Boolean((hidden && file.slice(top.length).includes('/.')) || (ignored && isIgnoredByGit(host, file)));
}

/** Whether the search would really print a secret of this file. */
export function findsSecret(host: Host, scanner: Scanner, search: ReadEffect, file: string, zone: Zone): boolean {
  const { through = [] } = search;
  const text = readEnvFile(file);
  if (text === undefined) return false;
  const secrets = (): Span[] =>
    scanner.scan(text, { audience: {}, form: 'file' }).filter(({ kind }) => kind !== 'name');
  const isShown = zone.isEnvFile ? showsSecret(host, file, text, through) : showsSpans(file, text, secrets(), through);
  return isShown && !isSkipped(host, search, file);
}
