import { replaceUnknown } from '../unknown.ts';

/** Some of the files under a folder, as `find` or `grep --include` picks them. */
export interface Selection {
  /** False only if the entry is surely left out. */
  matches(path: string, isFolder: boolean): boolean;
  /** False only if the walk surely stays out of this folder. */
  enters(folder: string): boolean;
  /** Whether all that matches is really picked. A test of age, size or content makes it false. */
  exact: boolean;
  /** Whether one file that matches is really picked. It may be slow. */
  confirms?(path: string): boolean;
  /** The name patterns that were asked for. */
  names: string[];
}

export const ANY_FILES: Selection = { matches: () => true, enters: () => true, exact: false, names: [] };

/** Whether ctx can tell of each file that a target takes it. */
export const isCertain = ({ select }: Target): boolean => !select || select.exact || select.confirms !== undefined;

export interface Target {
  /** Absolute, with symlinks resolved. It may be partly or wholly unknown: see unknown.ts. */
  path: string;
  /** Also whatever is under it, if it is a folder. */
  recursive?: boolean;
  /** Only these entries under it. A selected folder is affected whole. */
  select?: Selection;
}

/** The words of a program that content passes through, such as `grep PORT`. */
export type Filter = readonly string[];

export interface ReadEffect extends Target {
  kind: 'read';
  /** `show` prints the content, `list` only names, and `load` hands it to a program without showing it. */
  use: 'show' | 'list' | 'load' | 'copy' | 'stage' | 'send';
  /** What shown content passes through first. The list grows as the rest of the pipeline is read. */
  through?: Filter[];
  /** For a file that is new to git: what git stores of it, which the disk may no longer hold. */
  text?: string;
  /** For a folder that is sent as a whole, where its files cannot just be left out of the command. */
  via?: 'server' | 'image';
  /** Where a copy goes. */
  to?: string;
  /** The selected files are handed to the program by name, as in `find -exec cat`. */
  oneByOne?: boolean;
  /** What a search leaves out unasked. With `types`, also the files of any other type, as ripgrep names them. */
  skips?: { hidden?: boolean; ignored?: boolean; types?: readonly string[] };
}

export interface Replacement {
  before: string;
  after: string;
  everywhere?: boolean;
}

export interface WriteEffect extends Target {
  kind: 'write';
  /**
   * `replace` loses all that was there; `edit` and `append` keep it. `create` makes a folder, link or empty file and
   * leaves an existing one alone. `generate` is a tool's own choice of files under the path.
   */
  how: 'replace' | 'edit' | 'append' | 'create' | 'permissions' | 'generate';
  /** The new text, as far as it is known and is not another file's. */
  text?: string;
  /** The text that an edit replaces. */
  oldText?: string;
  /** The whole of an edit, where the call spells it out. A formatter makes none. */
  replacements?: Replacement[];
  /** The files or folders that the content comes from. */
  from?: string[];
  /** For a symlink: where it leads. */
  linksTo?: string;
  /** For a new worktree's folder: a path in the repo that it will belong to. */
  worktreeOf?: string;
}

export interface DeleteEffect extends Target {
  kind: 'delete';
  movedTo?: string;
  /** A bare `*` picked it. */
  isUnnamed?: boolean;
}

export type FileEffect = ReadEffect | WriteEffect | DeleteEffect;

const DISK = /^\/dev\/([shv]d[a-z*]|xvd|nvme|mmcblk|r?disk|md[\d/]|dm-|mapper\/|loop\d|nbd|a?da\d|root$|\*)/;

/** A disk or a partition, as Linux, macOS and the BSDs name them. The name may be partly unknown. */
export const isDiskDevice = (file: string): boolean => DISK.test(replaceUnknown(file, '*'));
