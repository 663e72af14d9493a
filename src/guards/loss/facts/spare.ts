// How much is saved of what never stops a command.
import { MEGABYTE } from '../../../support/units.ts';

interface Amount {
  files: number;
  bytes: number;
}

/** The most that a delete outside any repo may take and still count as tidying. */
export const SMALL: Amount = { files: 100, bytes: 20 * MEGABYTE };
export const CHEAP: Amount = { files: 1000, bytes: 20 * MEGABYTE };
/** A snapshot's own limit of size still holds. */
export const GENEROUS: Amount = { files: 5000, bytes: Infinity };

export class Allowance {
  private readonly left: Amount;

  constructor(amount: Amount) {
    this.left = { ...amount };
  }

  get isSpent(): boolean {
    return this.left.files <= 0;
  }

  /** Counts a file, and says whether it fits. One that is too large still counts, so that a walk comes to an end. */
  takes(bytes: number): boolean {
    const fits = this.left.files-- > 0 && bytes <= this.left.bytes;
    if (fits) this.left.bytes -= bytes;
    return fits;
  }
}
