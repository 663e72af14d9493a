// A file of code that a command runs: whether it is followed, and whose each of its lines is.
// A line is the agent's only in the session that wrote it. `ctx replay` and `ctx check` have no such record.

import path from 'node:path';
import { type Origin, storedOrigin } from '../core/effects/origin.ts';
import { isKnown, LOADED, startsUnknown } from '../core/unknown.ts';
import { runGit } from '../git/run.ts';
import { partitionPoint } from '../scan/spans.ts';
import { isDependencyFolder } from '../support/dependency-folders.ts';
import { statOf } from '../support/files.ts';
import { once } from '../support/memo.ts';
import { isInside } from '../support/paths.ts';
import type { Call } from './call.ts';
import { MAX_STORED_BYTES } from './limits.ts';
import type { Locate } from './stored-scripts.ts';

/** A line stays the same when it is indented, or gets a comma because a list has grown. */
const essence = (line: string): string => line.trim().replace(/,$/, '');

export class StoredFile {
  readonly lines: string[];
  private readonly committedLines = once(() => new Set(this.committedText()?.split('\n').map(essence)));

  constructor(
    private readonly surroundings: Call['surroundings'],
    readonly path: string,
    readonly text: string,
    /** This session, or this command line, has put text of its own into the file. */
    readonly isAuthored: boolean,
  ) {
    this.lines = text.split('\n');
  }

  /** The origin of what stands on these lines, counted from 1. */
  at(line: number, lastLine = line): Origin {
    const isCommitted = once(() =>
      this.lines.slice(line - 1, lastLine).every((each) => this.committedLines().has(essence(each))),
    );
    return { file: this.path, line, isCertain: true, isCommitted, isAgents: () => this.isAuthored && !isCommitted() };
  }

  /** For source that is the file's own text from a line on. */
  locating(source = this.text, firstLine = 1): Locate {
    const breaks = Array.from(source.matchAll(/\n/g), ({ index }) => index);
    const lineAt = (position: number): number =>
      firstLine + partitionPoint(0, breaks.length, (index) => (breaks[index] ?? 0) < position);
    return (start, end) => this.at(lineAt(start), lineAt(Math.max(start, end - 1)));
  }

  private committedText(): string | undefined {
    const { host } = this.surroundings;
    const root = this.surroundings.placeOf(this.path).innermost?.root;
    if (!root) return undefined;
    const name = path.relative(root, this.path);
    const textAt = (revision: string): string | undefined =>
      runGit(host, root, ['cat-file', 'blob', `${revision}:${name}`]);
    const latest = textAt('HEAD');
    if (!this.isAuthored || latest?.replaceAll('\r', '').trim() !== this.text.trim()) return latest;
    // The session has committed its change, which does not make it the project's.
    const commit = runGit(host, root, ['--literal-pathspecs', 'rev-list', '-1', 'HEAD', '--', name]);
    return commit && textAt(`${commit}^`);
  }
}

export function isAuthored(call: Call, file: string): boolean {
  const writesText = (effect: Call['earlier'][number]): boolean =>
    effect.kind === 'write' && effect.path === file && effect.text !== undefined && !storedOrigin(effect);
  return (call.files.wrote(file) && call.earlier.some(writesText)) || call.surroundings.hasAuthored(file);
}

/** Installed tools are programs like any other: those of the system, of a package, and in the home's hidden folders. */
function isUsersOwn({ surroundings, host }: Call, file: string): boolean {
  const { repo, root, scratch } = surroundings.placeOf(file);
  if (file.slice(root?.length).split('/').some(isDependencyFolder)) return false;
  if (repo || scratch || (root && isInside(host.cwd, root))) return true;
  return isInside(file, host.home) && !file.startsWith(`${host.home}/.`);
}

/**
 * The file as it would be by now. Undefined if it is missing, secret, too large, no text, or an installed tool's.
 * With `isOwn`, it is the user's wherever it lies.
 */
export function openStored(call: Call, word: string, isOwn = false): StoredFile | undefined {
  const file = call.path(word);
  const isOnDisk = !call.files.wrote(file);
  const stat = isOnDisk && isKnown(file) && !call.files.isElsewhere ? statOf(file) : undefined;
  if (isOnDisk && !(stat?.isFile() && stat.size <= MAX_STORED_BYTES)) return undefined;
  const authored = isAuthored(call, file);
  if (isOnDisk && !authored && !isOwn && !isUsersOwn(call, file)) return undefined;
  const text = call.files.contentOf(file).text();
  if (startsUnknown(text) || text.includes('\0') || (!authored && text.includes(LOADED))) return undefined;
  return new StoredFile(call.surroundings, file, text.replaceAll('\r\n', '\n'), authored);
}
