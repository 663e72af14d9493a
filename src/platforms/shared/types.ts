import type { Lookup } from './lookup.ts';

/** Where a command would land. */
export interface DeployTarget {
  /** Everything that it goes by, such as a name and an id, the most telling first. Empty if nothing names it. */
  names: string[];
  /** The option, variable or file that decides it. */
  from: string;
  /** The command line itself says so, not the state around it. */
  typed?: boolean;
  /** Why the command may land somewhere else, or why there is no name. A clause that names no target. */
  doubt?: string;
}

/** How one platform's programs find their target. */
export interface Resolver {
  /** Undefined if nothing chooses one. Throws a CtxError for a file that it cannot read. */
  resolve(lookup: Lookup): DeployTarget | undefined;
  /** Where a selection is kept. Commands share a selection if this is the same for them; by default all do. */
  selectionStore?(lookup: Lookup): string | undefined;
  /** The entries that mark a folder as a project, where the target depends on the folder. */
  markers?: RegExp;
  /** Every target that the project files in a folder name. By default, the one that is resolved there. */
  propose?(lookup: Lookup): Array<string | undefined>;
}
