import path from 'node:path';
import type { Effect } from '../core/effects/index.ts';
import { isKnown, knownPart, LOADED, UNKNOWN } from '../core/unknown.ts';
import { isFolder, listFolder, readText, statOf } from '../support/files.ts';
import { once } from '../support/memo.ts';
import { isInside, realEntry, realPath, selfAndParents } from '../support/paths.ts';
import { MAX_FILE_BYTES } from './limits.ts';
import { joinStreams, type Stream, textStream } from './stream.ts';

const NOT_A_FILE = /^\/dev\/(null|zero|u?random|tty|std(in|out|err)|fd\/.*)$/;

export const isDevice = (file: string): boolean => NOT_A_FILE.test(file);

const touches = (effect: Effect, file: string): boolean =>
  effect.kind === 'git-change' ||
  ((effect.kind === 'write' || effect.kind === 'delete') &&
    (!isKnown(effect.path) || isInside(file, effect.path) || isInside(effect.path, file)));

/** The files as they would be at this point of a command line. Every path is absolute. */
export class LineFiles {
  /** How many effects there were when a program last ran that may have made or removed any file. */
  private uncertainAt?: number;
  /** The words that came from a glob which names nothing, such as `notes/*`. */
  readonly unnamed = new Set<string>();
  private readonly optional = new Set<Effect>();
  private readonly contents = new Map<string, Stream>();
  private readonly folders = new Set<string>();
  private readonly links = new Map<string, string>();

  constructor(
    private readonly effects: readonly Effect[],
    private readonly isSecret: (file: string) => boolean,
    /** They are another machine's, so this machine's disk says nothing of them. */
    readonly isElsewhere = false,
  ) {}

  /** A program has run that may have made or removed any file. */
  markUncertain(): void {
    this.uncertainAt = this.effects.length;
  }

  /** The effects from this one on belong to a branch that may not have run. */
  markOptional(start: number): void {
    for (const effect of this.effects.slice(start)) if (effect.kind === 'delete') this.optional.add(effect);
  }

  /** Whether the line has changed no file so far. */
  get isUntouched(): boolean {
    const looks = ({ kind }: Effect): boolean => kind === 'run' || kind === 'read';
    return (
      !this.isElsewhere && this.uncertainAt === undefined && this.effects.length < 1000 && this.effects.every(looks)
    );
  }

  /** Whether the last thing that the line did to a path was surely to delete it, or a folder above it. */
  private isGone(file: string): boolean {
    const at = this.effects.length > 1000 ? -1 : this.effects.findLastIndex((effect) => touches(effect, file));
    const last = this.effects[at];
    if (last?.kind !== 'delete' || at < (this.uncertainAt ?? 0) || this.optional.has(last)) return false;
    if (last.select || !isKnown(last.path) || !isInside(file, last.path)) return false;
    return last.recursive === true || listFolder(last.path).length === 0;
  }

  store(file: string, content: Stream): void {
    this.contents.set(file, content);
  }

  /** A file's content with more at its end. */
  appended(file: string, more: Stream): Stream {
    const before = this.contentOf(file);
    const isLiteral = before.files.length === 0 && more.files.length === 0;
    // Joining at once keeps a long run of appends from nesting.
    return isLiteral ? textStream(before.text() + more.text()) : joinStreams([before, more]);
  }

  /** A name for a process substitution's output. */
  storeAsDescriptor(content: Stream): string {
    const name = `/dev/fd/${63 + this.contents.size}`;
    this.store(name, content);
    return name;
  }

  storeFolder(folder: string): void {
    for (const each of selfAndParents(folder)) this.folders.add(each);
  }

  storeLink(link: string, target: string): void {
    this.links.set(link, target);
  }

  /** Follows the symlinks that the command line has made. With `keepsLast`, a final one stays itself. */
  throughLinks(file: string, keepsLast: boolean): string {
    if (this.links.size === 0) return file;
    const link = [...selfAndParents(file)].slice(keepsLast ? 1 : 0).findLast((each) => this.links.has(each));
    return link === undefined ? file : realPath(`${this.links.get(link)}${file.slice(link.length)}`);
  }

  /** The names in a folder, with those that the command line has added. */
  namesIn(folder: string): string[] {
    const names = listFolder(folder).map(({ name }) => name);
    if (this.contents.size + this.folders.size === 0) return names;
    const real = realPath(folder);
    const added = [...this.contents.keys(), ...this.folders].filter(
      (file) => file !== real && path.dirname(file) === real,
    );
    return [...new Set([...names, ...added.map((file) => path.basename(file))])];
  }

  /** Whether the command line has put files into a folder whose names are not known. */
  isFilled(folder: string): boolean {
    const fills = (effect: Effect): boolean =>
      effect.kind === 'write' && Boolean(effect.recursive && effect.from) && isInside(folder, effect.path);
    return this.effects.length < 1000 && this.effects.some(fills);
  }

  mayBeDeleted(file: string): boolean {
    const entry = once(() => realEntry(file));
    const deletes = (effect: Effect): boolean => effect.kind === 'delete' && isInside(entry(), knownPart(effect.path));
    return this.effects.length < 1000 && this.effects.some(deletes);
  }

  isFolder(file: string): boolean {
    return (this.folders.has(file) || (!this.isElsewhere && isKnown(file) && isFolder(file))) && !this.isGone(file);
  }

  /** Whether the command line itself wrote this file. */
  wrote(file: string): boolean {
    return this.contents.has(file);
  }

  /** Undefined if something earlier in the command line may have changed the answer. */
  exists(file: string): boolean | undefined {
    if (!isKnown(file) || this.isElsewhere) return undefined;
    if (this.isGone(file)) return false;
    if (this.uncertainAt !== undefined || this.effects.length > 1000) return undefined;
    return this.effects.some((effect) => touches(effect, file)) ? undefined : statOf(file) !== undefined;
  }

  /** A secret file is never opened. */
  contentOf(file: string): Stream {
    if (isDevice(file)) return this.contents.get(file) ?? textStream(file === '/dev/null' ? '' : UNKNOWN);
    const read = (): string => {
      if (!isKnown(file)) return UNKNOWN;
      if (this.isSecret(file)) return LOADED;
      return this.isElsewhere ? UNKNOWN : (readText(file, MAX_FILE_BYTES) ?? UNKNOWN);
    };
    return this.contents.get(file) ?? { text: read, files: [file] };
  }
}
