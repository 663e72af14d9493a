import path from 'node:path';
import type { FileEffect, Selection } from '../core/effects/files.ts';
import type { Effect } from '../core/effects/index.ts';
import { isKnown, LOADED, UNKNOWN } from '../core/unknown.ts';
import type { Checkout } from '../git/checkout.ts';
import { isFolder, listFolder, readText, statOf } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import { isInside, realPath, selfAndParents } from '../support/paths.ts';
import { MAX_FILE_BYTES } from './limits.ts';
import { joinStreams, type Stream, textStream } from './stream.ts';

/** What the shell reader must ask of the registry. */
export interface Surroundings {
  host: Host;
  isSecret(file: string): boolean;
  isScratch(file: string): boolean;
  hasGitHooks(checkout: Checkout): boolean;
}

/** Each of these noncharacters stands for the names that one selection picks. */
const FIRST_MEMBER = 0xfdd3;
const MEMBER = /[\ufdd3-\ufdef]/;
const MAX_SELECTIONS = 29;
const NOT_A_FILE = /^\/dev\/(null|zero|u?random|tty|std(in|out|err)|fd\/.*)$/;

export const isDevice = (file: string): boolean => NOT_A_FILE.test(file);

/** What one command line has done so far: its effects, and the files as they would be by now. */
export class Trace {
  readonly effects: Effect[] = [];
  /** The secret files that were loaded into variables. */
  readonly loadedFiles = new Set<string>();
  /** True once a program has run that may have made or removed any file. */
  diskIsUncertain = false;
  commandCount = 0;
  depth = 0;
  private readonly contents = new Map<string, Stream>();
  private readonly folders = new Set<string>();
  private readonly links = new Map<string, string>();
  private readonly selections: Selection[] = [];

  constructor(readonly surroundings: Surroundings) {}

  emit(effect: Effect): void {
    if (effect.kind !== 'read' && effect.kind !== 'write' && effect.kind !== 'delete') this.effects.push(effect);
    else if (!isDevice(effect.path)) this.effects.push(this.withSelection(effect));
  }

  /** A word that stands for each selected entry under a folder, so it can travel through pipes, loops and variables. */
  memberOf(folder: string, selection: Selection): string {
    if (this.selections.length === MAX_SELECTIONS) return `${folder}/${UNKNOWN}`;
    return `${folder}/${String.fromCharCode(FIRST_MEMBER + this.selections.push(selection) - 1)}`;
  }

  isMemberList(text: string): boolean {
    return text
      .trim()
      .split('\n')
      .every((line) => MEMBER.test(line.slice(-1)));
  }

  /** The same list, after a filter that may drop any of its names. */
  narrowed(list: string): string {
    return list.replace(/\/([\ufdd3-\ufdef])/g, (word, member: string) => {
      const selection = this.selections[member.charCodeAt(0) - FIRST_MEMBER];
      const isSure = selection?.exact || selection?.confirms;
      return isSure ? this.memberOf('', { ...selection, exact: false, confirms: undefined }) : word;
    });
  }

  private withSelection(effect: FileEffect): FileEffect {
    if (isKnown(effect.path)) return effect;
    const name = path.basename(effect.path);
    const select = name.length === 1 ? this.selections[name.charCodeAt(0) - FIRST_MEMBER] : undefined;
    if (!select) return effect;
    // Without its own recursion, a program does nothing to what is inside the folders that it is given.
    const matches: Selection['matches'] = (file, isFolder) =>
      (effect.recursive === true || !isFolder) && select.matches(file, isFolder);
    const selected = { path: path.dirname(effect.path), recursive: true, select: { ...select, matches } };
    return effect.kind === 'read' ? { ...effect, ...selected, oneByOne: true } : { ...effect, ...selected };
  }

  /** Returns those of the files that are secret. */
  noteLoaded(files: readonly string[]): string[] {
    const secrets = files.filter((file) => isKnown(file) && this.surroundings.isSecret(file));
    for (const file of secrets) this.loadedFiles.add(file);
    return secrets;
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

  isFolder(file: string): boolean {
    return this.folders.has(file) || (isKnown(file) && isFolder(file));
  }

  /** Whether the command line itself wrote this file. */
  wrote(file: string): boolean {
    return this.contents.has(file);
  }

  /** Undefined if something earlier in the command line may have changed the answer. */
  exists(file: string): boolean | undefined {
    if (!isKnown(file) || this.diskIsUncertain) return undefined;
    const touches = (effect: Effect): boolean =>
      effect.kind === 'git-change' ||
      ((effect.kind === 'write' || effect.kind === 'delete') &&
        (!isKnown(effect.path) || isInside(file, effect.path) || isInside(effect.path, file)));
    return this.effects.length > 1000 || this.effects.some(touches) ? undefined : statOf(file) !== undefined;
  }

  /** A secret file is never opened. */
  contentOf(file: string): Stream {
    if (isDevice(file)) return this.contents.get(file) ?? textStream(file === '/dev/null' ? '' : UNKNOWN);
    const read = (): string => {
      if (!isKnown(file)) return UNKNOWN;
      return this.surroundings.isSecret(file) ? LOADED : (readText(file, MAX_FILE_BYTES) ?? UNKNOWN);
    };
    return this.contents.get(file) ?? { text: read, files: [file] };
  }
}
