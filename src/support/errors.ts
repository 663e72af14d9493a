/** A failure with a known cause. Its message is shown as it is, without a stack trace. */
export class CtxError extends Error {
  override readonly name = 'CtxError';
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** The result of `action`, or undefined if it throws. For work whose failure changes no verdict. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
