import type { Env } from '../../support/host.ts';
import type { GitSite } from './git.ts';

/** One program start, after wrappers and expansion. On its own it is no change. */
export interface RunEffect {
  kind: 'run';
  /** The program as it was typed, then its arguments. */
  argv: string[];
  cwd: string;
  /** The variables that the command line sets for it or, as undefined, removes. */
  assigned?: Env;
}

/** Code from the network goes straight into a shell or an interpreter. */
export interface RunDownloadEffect {
  kind: 'run-download';
  program: string;
}

/** Switches the guard off, or steps around it. */
export interface BypassEffect {
  kind: 'bypass';
  how: 'skip-hooks' | 'hook-setting' | 'variable' | 'ctx-command' | 'unguarded-agent';
  /** The flag, setting, variable or command. */
  what: string;
  /** Set if it concerns this one repository only. */
  site?: GitSite;
}

export type CommandEffect = RunEffect | RunDownloadEffect | BypassEffect;
