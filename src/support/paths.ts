import fs from 'node:fs';
import path from 'node:path';
import { attempt } from './errors.ts';
import { foldName } from './patterns.ts';
import { onOneLine, quoteAfterHome, shellQuote } from './text.ts';

const MAX_LINK_HOPS = 40;

/** True for `folder` itself and for everything below it. Both paths are absolute and normalised. */
export const isInside = (file: string, folder: string): boolean =>
  file === folder || (file.startsWith(folder) && (folder === '/' || file[folder.length] === '/'));

/** `file`, then each folder above it, up to the root. */
export function* selfAndParents(file: string): Generator<string> {
  for (let current = file; ; current = path.dirname(current)) {
    yield current;
    if (current === path.dirname(current)) return;
  }
}

/** Whether a folder may keep this name under another spelling: it also finds the name in the other letter case. */
function mayBeRespelled(folder: string, name: string): boolean {
  if (/[^ -~]/.test(name)) return true;
  const other = name === name.toUpperCase() ? name.toLowerCase() : name.toUpperCase();
  return attempt(() => fs.lstatSync(`${folder}/${other}`, { throwIfNoEntry: false })) !== undefined;
}

/** The name that an entry has on the disk, on a volume that ignores letter case or Unicode normalisation. */
function storedName(folder: string, name: string): string {
  const names = attempt(() => fs.lstatSync(`${folder}/${name}`) && fs.readdirSync(folder)) ?? [];
  return names.includes(name) ? name : (names.find((each) => foldName(each) === foldName(name)) ?? name);
}

/** From the last name upwards, as far as the volume ignores spelling. On any other, that costs one look. */
function asStored(file: string): string {
  const [folder, name] = [path.dirname(file), path.basename(file)];
  return name && mayBeRespelled(folder, name) ? path.join(asStored(folder), storedName(folder, name)) : file;
}

function realPathOfExisting(file: string): string {
  const real = attempt(() => fs.realpathSync.native(file)) ?? path.resolve(file);
  // The realpath of macOS gives the stored spelling itself.
  return process.platform === 'darwin' ? real : asStored(real);
}

/** Resolves symlinks and spelling as the kernel would, also in a path that does not exist yet or ends in a dangling link. */
export function realPath(file: string, hops = 0): string {
  if (fs.existsSync(file)) return realPathOfExisting(file);
  const parts = file.split('/');
  let current = '/';
  for (const [index, part] of parts.entries()) {
    const next = path.join(current, part);
    const entry = attempt(() => fs.lstatSync(next, { throwIfNoEntry: false }));
    if (!entry) {
      const rest = parts.slice(index + 1);
      const joined = path.resolve(realPath(current), part, rest.join('/').replace(/^\/+/, ''));
      return rest.includes('..') ? realPath(joined, hops) : joined;
    }
    if (entry.isSymbolicLink() && hops < MAX_LINK_HOPS) {
      return realPath([joinPath(current, fs.readlinkSync(next)), ...parts.slice(index + 1)].join('/'), hops + 1);
    }
    current = next;
  }
  return current;
}

/** Like `realPath`, but a final symlink stays itself, as it does for `rm` and `mv`. */
export function realEntry(file: string): string {
  if (/(^|\/)\.{0,2}$/.test(file)) return realPath(file);
  const [folder, name] = [realPath(path.dirname(file)), path.basename(file)];
  return path.join(folder, mayBeRespelled(folder, name) ? storedName(folder, name) : name);
}

/**
 * Joins without folding `..`, whose meaning depends on symlinks. It also suits what every hook call runs: some sixty calls
 * of `path.join` make V8 spend 3 ms on optimising that.
 */
export const joinPath = (folder: string, file: string): string =>
  file.startsWith('/') ? file : `${folder === '/' ? '' : folder}/${file}`;

export const expandHome = (file: string, home: string): string => file.replace(/^~(?=\/|$)/, () => home);

export const abbreviateHome = (file: string, home: string): string =>
  home !== '/' && isInside(file, home) ? `~${file.slice(home.length)}` : file;

/** A path inside a message. */
export const pathText = (file: string, home: string): string => onOneLine(abbreviateHome(file, home));

/** A path as the user would type it into a shell, on one line. */
export const shellPath = (file: string, home: string): string =>
  (file.startsWith(`${home}/`) ? quoteAfterHome(abbreviateHome(file, home)) : shellQuote(file)).replaceAll(
    '\n',
    () => `'$'\\n''`,
  );
