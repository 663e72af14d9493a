import { loadRegistry } from '../../src/guards/registry.ts';
import { createScanner } from '../../src/scan/scanner.ts';

export const IN_API = { context: 'acme', repo: 'acme-api' };

/** A new scanner, as a new process would have. */
export function scannerIn(world, host = world.host()) {
  return createScanner(host, loadRegistry(host), 'acme-api');
}

/** The stretches of a text that a scanner reports. */
export async function found(scanner, text, options = {}) {
  const leaks = await scanner.scan(text, { audience: IN_API, form: 'message', ...options });
  return leaks.map(({ start, end }) => text.slice(start, end));
}
