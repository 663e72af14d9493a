// Values that people type: entry ids, durations and times.
import { Args, Errors, Flags } from '@oclif/core';
import { LONGEST_OVERRIDE_MS } from '../../state/grants.ts';
import { parseDuration } from '../../support/units.ts';

export const entryIdArg = Args.custom<number>({
  ignoreStdin: true,
  async parse(text) {
    if (/^#?\d{1,15}$/.test(text)) return Number(text.replace('#', ''));
    throw new Errors.CLIError('An id is the number after # in a denial or in ctx log, such as 41.');
  },
});

export interface Duration {
  milliseconds: number;
  text: string;
}

export async function parseOverrideDuration(text: string): Promise<Duration> {
  const duration = parseDuration(text);
  if (!duration) throw new Errors.CLIError('A duration is a number and a unit, such as 90s, 10m or 2h.');
  if (duration > LONGEST_OVERRIDE_MS)
    throw new Errors.CLIError("The limit is 24h. For longer, change the rule's tier in the registry.");
  return { milliseconds: duration, text: text.replace(/\s/g, '').toLowerCase() };
}

const DATE_AND_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d.*))?$/;

/** Milliseconds since 1970, from a duration ago or a date. Without a zone, a date is local. */
export const timeFlag = Flags.custom<number>({
  helpValue: 'TIME',
  async parse(text) {
    const ago = parseDuration(text);
    const [, date, clock = '00:00'] = DATE_AND_TIME.exec(text.trim()) ?? [];
    const time = ago === undefined ? Date.parse(date ? `${date}T${clock}` : '') : Math.max(0, Date.now() - ago);
    if (Number.isNaN(time))
      throw new Errors.CLIError('A time is a duration ago, such as 2h or 7d, or a date, such as 2026-03-01 14:00.');
    return time;
  },
});

/** For a flag that may be repeated, or take a list with commas. */
export const several = { multiple: true, multipleNonGreedy: true, delimiter: ',' } as const;
