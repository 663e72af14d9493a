import { Chalk } from 'chalk';
import type { Tier } from '../../core/rule.ts';
import type { LogEntry } from '../../state/log.ts';

/** Chalk follows the terminal and FORCE_COLOR by itself, but not NO_COLOR. */
export const chalk = new Chalk(process.env.NO_COLOR ? { level: 0 } : {});

export const TIER_MEANINGS: Record<Tier, string> = {
  human: 'denied; the agent is told to hand the command to you',
  deny: 'denied, with an alternative',
  snapshot: 'passes once ctx has saved what it would lose',
  log: 'passes, and is logged',
};

const TIER_COLOURS = { human: chalk.magenta, deny: chalk.red, snapshot: chalk.cyan, log: chalk.green, off: chalk.dim };

export const paintTier = (tier: Tier | 'off', text: string = tier): string => TIER_COLOURS[tier](text);

const OUTCOME_COLOURS: Record<LogEntry['outcome'], (text: string) => string> = {
  passed: chalk.green,
  denied: chalk.red,
  granted: chalk.yellow,
  paused: chalk.yellow,
  error: chalk.red,
  override: chalk.blue,
};

export const paintOutcome = (outcome: LogEntry['outcome'], text: string = outcome): string =>
  OUTCOME_COLOURS[outcome](text);
