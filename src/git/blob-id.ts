/** The id that git would give a file with these bytes. */
export const blobId = (bytes: Buffer, algorithm: 'sha1' | 'sha256' = 'sha1'): string =>
  process
    .getBuiltinModule('node:crypto')
    .createHash(algorithm)
    .update(`blob ${bytes.length}\0`)
    .update(bytes)
    .digest('hex');
