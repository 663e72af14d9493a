// What stands in for a secret file that can no longer be read, as in a sandbox. A fingerprint alone would also match
// other text that ends alike, so a seal adds the value's length and 16 bits of a hash of all of it.

export interface Seal {
  file: string;
  fingerprint: number;
  length: number;
  check: number;
}

const MAX_LENGTH = 0xffff;
/** The file's position, the length and the check, in two bytes each. */
const SEAL_BYTES = 6;

function checkOf(text: string, key: number): number {
  let hash = key;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), key);
    hash ^= hash >>> 15;
  }
  return hash & 0xffff;
}

export function sealOf(value: string, key: number): Pick<Seal, 'length' | 'check'> {
  const end = value.slice(-MAX_LENGTH);
  return { length: end.length, check: checkOf(end, key) };
}

export const endsWithSealed = (text: string, end: number, { length, check }: Seal, key: number): boolean =>
  length <= end && checkOf(text.slice(end - length, end), key) === check;

/** All but the fingerprints, as one short string: the index is parsed on every call, and seals are seldom needed. */
export function packSeals(seals: readonly Seal[], files: readonly string[]): string {
  const bytes = Buffer.alloc(seals.length * SEAL_BYTES);
  for (const [index, { file, length, check }] of seals.entries()) {
    for (const [place, value] of [files.indexOf(file), length, check].entries())
      bytes.writeUInt16BE(value, index * SEAL_BYTES + 2 * place);
  }
  return bytes.toString('base64');
}

export function unpackSeals(packed: string, fingerprints: readonly number[], files: readonly string[]): Seal[] {
  const bytes = Buffer.from(packed, 'base64');
  if (bytes.length !== fingerprints.length * SEAL_BYTES) return [];
  return fingerprints.map((fingerprint, index) => {
    const at = (place: number): number => bytes.readUInt16BE(index * SEAL_BYTES + 2 * place);
    return { fingerprint, file: files[at(0)] ?? '', length: at(1), check: at(2) };
  });
}
