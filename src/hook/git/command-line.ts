import { parsePushOptions } from '../../programs/git/push-options.ts';
import type { Options } from '../../support/options.ts';

/** A hook manager and its shells may stand between git and ctx. */
const MAX_ANCESTORS = 8;

/** The words of the nearest git process above this one. */
function gitCommandLine(): string[] {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  let pid: string | undefined = String(process.ppid);
  for (let depth = 0; pid && depth < MAX_ANCESTORS; depth++) {
    const line: string | null = spawnSync('ps', ['-ww', '-o', 'ppid=', '-o', 'args=', '-p', pid], {
      encoding: 'utf8',
    }).stdout;
    const [parent, program = '', ...args]: string[] = (line ?? '').trim().split(/\s+/);
    if (/(^|\/)git$/.test(program)) return args;
    pid = parent;
  }
  return [];
}

/** Git tells pre-push nothing of --dry-run, --force or --mirror. Only its own command line does. */
export function runningPush(): Options {
  const words = gitCommandLine();
  return parsePushOptions(words.includes('push') ? words.slice(words.indexOf('push') + 1) : []);
}
