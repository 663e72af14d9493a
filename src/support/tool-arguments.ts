import { attempt } from './errors.ts';
import type { Host } from './host.ts';
import { expandHome, joinPath, realPath } from './paths.ts';

export const MAX_ARGUMENT_DEPTH = 50;

function withoutScheme(file: string): string {
  const rest = file.replace(/^file:\/\/(localhost)?/i, '');
  return rest === file ? file : (attempt(() => decodeURIComponent(rest)) ?? rest);
}

/** A path, `~` path or `file:` URL as an absolute path. Its symlinks are not resolved yet. */
export const absoluteArgument = (file: string, cwd: string, host: Host): string =>
  joinPath(cwd, expandHome(withoutScheme(file).replaceAll('\0', ''), host.home));

export const resolveArgument = (file: string, cwd: string, host: Host): string =>
  realPath(absoluteArgument(file, cwd, host));

/** Every string in a value, with the key that it stands under. */
export function stringsIn(value: unknown, key = '', depth = 0): Array<[key: string, text: string]> {
  if (typeof value === 'string') return [[key, value]];
  if (typeof value !== 'object' || value === null || depth > MAX_ARGUMENT_DEPTH) return [];
  return Object.entries(value).flatMap(([name, inner]) =>
    stringsIn(inner, Array.isArray(value) ? key : name, depth + 1),
  );
}
