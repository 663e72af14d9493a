import { MEGABYTE } from '../support/units.ts';

// Past these, the call is refused.
export const MAX_COMMAND_LENGTH = 8 * MEGABYTE;
export const MAX_NESTING = 100;
export const MAX_COMMANDS = 50_000;

// Past these, the value counts as unknown.
export const MAX_EXPANSION = 2000;
export const MAX_LOOP_COMMANDS = 10_000;
export const MAX_ARGUMENT_PASSES = 100;
export const MAX_VALUE_LENGTH = 8 * MEGABYTE;
export const MAX_FILE_BYTES = 8 * MEGABYTE;

// Past these, the rest of a stored script counts as unknown.
export const MAX_STORED_BYTES = MEGABYTE;
export const MAX_STORED_LOOP_COMMANDS = 300;
export const MAX_STORED_NESTING = 12;
export const MAX_STORED_COMMANDS = 3000;
export const MAX_STORED_COMMANDS_IN_LINE = 12_000;
