// An agent overwrites a file on every other call, and starting git would double the cost of each. The index usually
// has the answer. Its layout is in gitformat-index(5).
import type fs from 'node:fs';
import { blobId } from '../../../git/blob-id.ts';
import type { Checkout } from '../../../git/checkout.ts';
import { readBytes } from '../../../support/files.ts';
import { MEGABYTE } from '../../../support/units.ts';

/** Offsets in an entry. */
const AT = { size: 36, oid: 40, flags: 60 };
const NAME_LENGTH_MASK = 0xfff;

/** Undefined unless it has every name in full: later versions may shorten them, and a split index is in two files. */
function plainIndex(gitDir: string): Buffer | undefined {
  const index = readBytes(`${gitDir}/index`);
  return index && index.length >= 12 && index.readUInt32BE(4) === 2 && !index.includes('link\0\0') ? index : undefined;
}

/** False only if git surely tracks nothing at or under a path. */
export function mayTrackUnder({ root, gitDir }: Checkout, file: string): boolean {
  const name = file.slice(root.length + 1);
  return /[^ -~]/.test(name) || (plainIndex(gitDir)?.includes(name) ?? true);
}

/** How a file stands to its index entry, or undefined if only git can tell. */
export function standingInIndex(
  { root, gitDir }: Checkout,
  file: string,
  stat: fs.Stats,
): 'unchanged' | 'changed' | 'untracked' | undefined {
  const index = plainIndex(gitDir);
  if (!index) return undefined;
  const name = Buffer.from(file.slice(root.length + 1));
  // Git may have stored a name outside ASCII in another Unicode form.
  if (name.length > NAME_LENGTH_MASK || name.some((byte) => byte > 0x7f)) return undefined;
  const flagsAndName = Buffer.concat([Buffer.from([name.length >> 8, name.length & 0xff]), name, Buffer.from([0])]);
  const entry = index.indexOf(flagsAndName) - AT.flags;
  // A flagged or conflicted entry has the name, but other flags. Its first byte is the one that differs.
  if (entry < 0) return index.includes(flagsAndName.subarray(1)) ? undefined : 'untracked';

  // Git stores a size of 0 for an entry whose file it must look at again.
  if (![0, stat.size].includes(index.readUInt32BE(entry + AT.size))) return 'changed';
  const bytes = readBytes(file, MEGABYTE);
  if (!bytes) return undefined;
  if (blobId(bytes) === index.toString('hex', entry + AT.oid, entry + AT.flags)) return 'unchanged';
  // Git may convert line ends and binary files on their way into the index.
  return bytes.includes('\r') || bytes.includes(0) ? undefined : 'changed';
}
