const LOOPBACK = /^(127(\.\d+){1,3}|0(\.0\.0\.0)?|\[?::1?\]?|(.+\.)?localhost|host\.docker\.internal)$/;

export const isLoopback = (host: string): boolean => LOOPBACK.test(host);

export const isUnderDomain = (host: string, domain: string): boolean => `.${host}`.endsWith(`.${domain.toLowerCase()}`);

/** The host, in lower case, and what follows it. The scheme may be missing, and any part may be unknown. */
export function splitUrl(url: string): { host: string; rest: string } {
  const [, host = '', rest = ''] =
    /^(?:[a-z][a-z\d+.-]*:\/\/)?(?:[^/?#]*@)?(\[[^\]]*\]|[^/:?#]*)(?::[^/?#]*)?(.*)$/is.exec(url.trim()) ?? [];
  return { host: host.toLowerCase().replace(/\.$/, ''), rest };
}

export const isPrivateAddress = (host: string): boolean =>
  /^(10|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2,3}$|^f[cd][\da-f]{2}:/.test(host);

const HOST_SETTING = /(?:^|[\s;?&])(?:host|hostaddr|server|data source)\s*=\s*['"]?([^\s;&'"]+)/gi;

/** Without the login, the port, the path and SQL Server's `tcp:`. */
function plainHost(text: string): string {
  const bare = text.replace(/^.*@|^tcp:/g, '');
  const ipv6 = /^\[([^\]]*)\]|^([\da-f]*:[\da-f]*:[\da-f:.]*)$/i.exec(bare);
  return (ipv6?.[1] ?? ipv6?.[2] ?? bare.replace(/[:/\\].*/s, '')).toLowerCase().replace(/\.$/, '');
}

/**
 * The hosts in whatever programs take for an address, in lower case: a URL, `user@host:path`, a connection string, or
 * several of them with commas between. A socket's path has none.
 */
export function hostsIn(address: string): string[] {
  const text = address.trim().slice(0, 4096);
  const authority = /^(?:[a-z][\w+.-]*:){1,2}\/\/(?:[^/?#]*@)?([^/?#;]*)/i.exec(text)?.[1];
  // In a web address, `?host=` is only a parameter.
  const settings =
    /^(http|ws)/i.test(text) && authority ? [] : Array.from(text.matchAll(HOST_SETTING), ([, list = '']) => list);
  // MongoDB puts a replica set's name before its hosts.
  const plain = authority ?? (settings.length > 0 ? '' : text.replace(/^[\w-]+\/(?=[^/,]+[:,])/, ''));
  return [plain, ...settings]
    .flatMap((list) => list.split(','))
    .map(plainHost)
    .filter((host) => !/^\d*$|\s/.test(host));
}
