// Most clients run the tool when a hook times out, so the agent hook gives up first, and says so.
import { CtxError, errorCode } from './errors.ts';

/** A loop that asks for the time gets to stop by itself first, and to clean up. */
const GRACE_MS = 500;

const tooLate = (): CtxError => new CtxError('judging it took longer than the time limit');

let interrupted = false;
let deadline: number | undefined;

export function setDeadline(milliseconds: number | undefined): void {
  deadline = milliseconds === undefined ? undefined : Date.now() + milliseconds;
}

/** Milliseconds until the deadline, or undefined if none is set. Throws once it has passed: call it in long loops. */
export function timeLeft(): number | undefined {
  if (deadline === undefined) return undefined;
  const left = deadline - Date.now();
  if (left <= 0) throw tooLate();
  return left;
}

/** Interrupted code runs no `finally`, so the process must not judge again. */
export const wasInterrupted = (): boolean => interrupted;

/**
 * Runs `work`, and interrupts it at the deadline, whichever loop or regular expression it is in. That holds until it
 * first waits for a timer or a stream, where `timeLeft` must set the limit.
 */
export function withinDeadline<T>(work: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    function run(): void {
      work().then(resolve, reject);
      // The time limit of `vm` ends with the script, so what follows each `await` must run now. Node has no other call for that.
      (process as unknown as { _tickCallback?(): void })._tickCallback?.();
    }
    // Promises cannot be run from within one of them.
    setImmediate(() => {
      const key = Symbol.for('ctx.work');
      const timeout = deadline && Math.max(0, deadline - Date.now()) + GRACE_MS;
      try {
        Reflect.set(globalThis, key, run);
        process.getBuiltinModule('node:vm').runInThisContext(`globalThis[Symbol.for('ctx.work')]()`, { timeout });
      } catch (error) {
        const isLate = errorCode(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
        interrupted ||= isLate;
        reject(isLate ? tooLate() : error);
      }
    });
  });
}
