/** In hexadecimal. Node's crypto module loads at the first call, since most hook calls need none. */
export const hashOf = (data: string | Buffer, algorithm: 'sha256' | 'sha1' | 'md5' = 'sha256'): string =>
  process.getBuiltinModule('node:crypto').createHash(algorithm).update(data).digest('hex');
