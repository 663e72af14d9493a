// Text that is only known when the command runs is marked in place, with Unicode noncharacters. So `../web/$name`
// still lies in `../web`, and the known part of a message is still scanned.

export const UNKNOWN = '\ufdd0';
/** Unknown text that came from the network. */
export const DOWNLOADED = '\ufdd1';
/** Unknown text that came from a secret zone. */
export const LOADED = '\ufdd2';

export const isKnown = (text: string): boolean => !/[\ufdd0-\ufdef]/.test(text);

export const showUnknown = (text: string): string => text.replace(/[\ufdd0-\ufdef]+/g, '…');

/** Whether anything is known of where a path lies. */
export const isLocated = (path: string): boolean => path.startsWith('/');

/** The deepest folder that a located, partly unknown path is sure to lie in. A known path is returned whole. */
export const knownPart = (path: string): string => path.replace(/\/[^/]*[\ufdd0-\ufdef].*$/s, '') || '/';
