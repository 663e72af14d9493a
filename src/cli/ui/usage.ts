// Wrong usage, in ctx's words.
import type { Command } from '@oclif/core';
import { nearest } from '../../support/spelling.ts';

export const WRONG_USAGE = 2;

/** What oclif's parser throws. */
export interface UsageError extends Error {
  /** The flags that the command does not have. */
  flags?: string[];
}

export function didYouMean(typed: string, names: readonly string[]): string | undefined {
  const closest = nearest(typed, names, Math.max(2, typed.length / 3));
  return closest && `Did you mean ${closest}?`;
}

function unknownFlag(typed: string, flags: Command.Loadable['flags']): string {
  const [name = typed] = typed.split('=');
  const names = Object.entries(flags).flatMap(([each, { hidden }]) => (hidden ? [] : `--${each}`));
  return [`There is no flag ${name}.`, name.length > 2 && didYouMean(name, names)].filter(Boolean).join(' ');
}

export function usageMessage({ message, flags: [flag] = [] }: UsageError, { id, flags }: Command.Loadable): string {
  const fault = message
    .replace(/\nSee more help with --help$/, '')
    .replace(/^Parsing (\S+)\s+/, '$1: ')
    .replace(/^Missing \d+ required args?:\n(\S+) +/, (_, name) => `${name.toUpperCase()} is missing. `)
    .replace(/^The following errors? occurred:\s+/, '');
  return `${flag ? unknownFlag(flag, flags) : fault}\nctx ${id} --help has the flags and examples.`;
}
