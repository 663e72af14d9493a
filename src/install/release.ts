import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { readBytes, readJson } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import type { MachineRecord } from './records.ts';

export type Release = Pick<MachineRecord, 'release' | 'digest'>;

/** ctx's version, and a hash of its built files. Those hold all that the hooks run, dependencies included. */
export function currentRelease({ program }: Host): Release {
  const folder = path.dirname(program);
  const hash = createHash('sha256');
  for (const name of fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    hash.update(`${name}\0`).update(readBytes(path.join(folder, name)) ?? '');
  }
  const manifest = readJson(path.join(folder, '..', 'package.json')) as { version?: string } | undefined;
  return { release: manifest?.version ?? 'unknown', digest: hash.digest('hex') };
}
