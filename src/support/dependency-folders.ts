// The folders that hold other people's code. Only the name tells, and some names tell more surely than others.

/** Each file in these belongs to an installed package. */
const PACKAGE_FOLDERS = ['node_modules', 'site-packages'];
/** A project's tools make these again from nothing. */
export const REBUILT_FOLDERS: readonly string[] = ['node_modules', 'bower_components', '.venv', '__pycache__'];
/** These may also hold the user's own work. */
const LIKELY_FOLDERS = ['vendor', 'venv', 'Pods'];

export const isInPackage = (file: string): boolean => PACKAGE_FOLDERS.some((name) => file.includes(`/${name}/`));

/** Surely filled by a tool, so even a guard need not walk it. */
export const isInstalledFolder = (name: string): boolean =>
  PACKAGE_FOLDERS.includes(name) || REBUILT_FOLDERS.includes(name);

/** Probably filled by a tool, so a search for the user's own files skips it. */
export const isDependencyFolder = (name: string): boolean => isInstalledFolder(name) || LIKELY_FOLDERS.includes(name);
