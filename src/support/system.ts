import { CtxError } from './errors.ts';

/** ctx knows neither Windows' paths nor its shells, so there it would pass what it should stop. */
export function requireSupportedSystem(): void {
  if (process.platform === 'win32')
    throw new CtxError(
      'ctx cannot guard native Windows. Remove it there with ctx uninstall, and run ctx and your agents inside WSL',
    );
}
