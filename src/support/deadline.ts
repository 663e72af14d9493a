// Most clients run the tool when a hook times out, so the agent hook gives up first, and says so.
import { CtxError } from './errors.ts';

let deadline: number | undefined;

export function setDeadline(milliseconds: number | undefined): void {
  deadline = milliseconds === undefined ? undefined : Date.now() + milliseconds;
}

/** Milliseconds until the deadline, or undefined if none is set. Throws once it has passed: call it in long loops. */
export function timeLeft(): number | undefined {
  if (deadline === undefined) return undefined;
  const left = deadline - Date.now();
  if (left <= 0) throw new CtxError('judging it took longer than the time limit');
  return left;
}
