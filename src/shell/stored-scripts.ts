// The agent did not type a project's scripts and cannot simplify them, so no limit that they reach may deny its call.
import type { Effect } from '../core/effects/index.ts';
import type { Origin } from '../core/effects/origin.ts';
import { timeLeft } from '../support/deadline.ts';
import { CtxError } from '../support/errors.ts';
import { MAX_STORED_COMMANDS, MAX_STORED_COMMANDS_IN_LINE, MAX_STORED_NESTING } from './limits.ts';

/** What the rules need of the hook's time, once the line is read. */
const RESERVED_MILLISECONDS = 12_000;

/** The origin of the code between two positions of a script's source. */
export type Locate = (start: number, end: number) => Origin;

/** Marks effects of stored code as ones that may not happen. */
export function doubt(effects: readonly Effect[]): void {
  for (const { origin } of effects) if (origin) origin.isCertain = false;
}

/** The stored scripts that one command line is following. */
export class StoredScripts {
  /** How many of the line's commands came from them. */
  commandCount = 0;
  /** Where the code that is being read stands. Undefined on the typed line. */
  origin?: Origin;
  private countAtOutermost = 0;
  private readonly open: string[] = [];

  /** False on the typed line, and on the lines of a file that the agent wrote. */
  get isInStoredCode(): boolean {
    return this.origin?.isAgents() === false;
  }

  at<T>(origin: Origin, read: () => T): T {
    const outer = this.origin;
    this.origin = origin;
    try {
      return read();
    } finally {
      this.origin = outer;
    }
  }

  /** Undefined if the script is already being followed, or reaches a limit. What was read until then stands. */
  follow<T>(identity: string, read: () => T): T | undefined {
    if (this.open.length === 0) this.countAtOutermost = this.commandCount;
    if (this.open.includes(identity) || this.open.length >= MAX_STORED_NESTING || this.isSpent()) return undefined;
    this.open.push(identity);
    try {
      return read();
    } catch (error) {
      if (error instanceof CtxError || error instanceof RangeError) return undefined;
      throw error;
    } finally {
      this.open.pop();
    }
  }

  countCommand(): void {
    if (this.open.length === 0) return;
    this.commandCount++;
    if (this.isSpent()) throw new CtxError('the script is too long to follow');
  }

  private isSpent(): boolean {
    return (
      this.commandCount - this.countAtOutermost > MAX_STORED_COMMANDS ||
      this.commandCount > MAX_STORED_COMMANDS_IN_LINE ||
      (timeLeft() ?? Infinity) < RESERVED_MILLISECONDS
    );
  }
}
