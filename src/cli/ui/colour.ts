import { Chalk } from 'chalk';

/** Chalk follows the terminal and FORCE_COLOR by itself, but not NO_COLOR. */
export const chalk = new Chalk(process.env.NO_COLOR ? { level: 0 } : {});
