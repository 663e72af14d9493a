import type { GitCommands } from '../invocation.ts';
import { discardCommands } from './discards.ts';
import { keepingCommands } from './line.ts';
import { refCommands } from './refs.ts';
import { stash } from './stash.ts';
import { submodule } from './submodules.ts';

export const lossCommands: GitCommands = { ...keepingCommands, ...discardCommands, ...refCommands, stash, submodule };
