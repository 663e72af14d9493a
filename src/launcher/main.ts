// The `ctx` binary. Whatever runs on every tool call or prompt goes to the hook's bundle before oclif loads.

import fs from 'node:fs';
import path from 'node:path';
import { asksHelpOrVersion } from '../core/own-commands.ts';
import { FENCED_PIPES, stateFolder } from '../support/host.ts';
import { BundleLoader } from './bundles.ts';

const [command, ...args] = process.argv.slice(2);
const wantsHelp = asksHelpOrVersion(process.argv.slice(2));

const GIT_HOOK = 'hook/git/main.ts';
const SERVER = 'hook/supervisor/session.ts';
const OWN_BUNDLES: Record<string, string> = { [GIT_HOOK]: 'git-hook', [SERVER]: 'server' };

type Entry = [module: string, args?: string[]];
/** An entry that does not return calls `saveCode` itself, once it has run its usual code. */
type Bundle = Record<string, { main(args: string[], program: string, saveCode: () => void): number | Promise<number> }>;

/** Where this session's supervisor listens, if it has one. A fence shows that even to a program with no environment. */
function supervisorPipes(): string | undefined {
  const { CTX_RUN, CTX_SUPERVISOR } = process.env;
  if (CTX_SUPERVISOR || wantsHelp || /^(help|demo|shell-init|shell-follow)$/.test(command ?? '')) return undefined;
  const fenced = path.join(stateFolder(process.env), FENCED_PIPES);
  return CTX_RUN || (fs.existsSync(fenced) ? fenced : undefined);
}

function fastPath(): Entry | undefined {
  const pipes = supervisorPipes();
  if (pipes) return ['hook/supervisor/relay.ts', [pipes, ...process.argv.slice(2)]];
  if (command === 'judge' && process.send) return ['hook/supervisor/judge.ts'];
  if (command === 'judges-for') return [SERVER];
  if (command === 'hook' && !wantsHelp) return ['hook/agent/main.ts'];
  if (command === 'git-hook' && !wantsHelp) return [GIT_HOOK];
  if (command === 'shell-init' && /^(bash|zsh|fish)$/.test(args.join(' '))) return ['install/shell/init.ts'];
  if (command === 'shell-follow' && /^(bash|zsh|fish)$/.test(args[0] ?? '')) return ['hook/shell-follow.ts'];
  return command === 'current' && args.length === 1 && args[0] === '--short' ? ['hook/shell-prompt.ts'] : undefined;
}

async function runBundle([module, words = args]: Entry): Promise<void> {
  const loader = new BundleLoader(__dirname, module.replace(/\W/g, '-'));
  let status: number;
  try {
    const entry = (loader.load(OWN_BUNDLES[module] ?? 'hook') as Bundle)[module] as Bundle[string];
    status = await entry.main(words, __filename, () => loader.saveCaches());
  } catch (error) {
    // Only exit 2 stops a tool call in every client. The launcher, which knows the event, answers for any other status.
    const { code, message } = error as NodeJS.ErrnoException;
    const fault = `ctx could not start: ${message}\nRun ctx doctor, or reinstall ctx.`;
    process.stderr.write(`${code === 'ENOSPC' ? 'ctx: the output cannot be written: the disk is full.' : fault}\n`);
    process.exit(process.env.CTX_CLIENT ? 1 : 2);
  }
  loader.saveCaches();
  process.exit(status);
}

// The build makes this file from commands.ts.
const runCli = (): Promise<void> => require(path.join(__dirname, 'commands.cjs')).runCommand(__filename);

const entry = fastPath();
void (entry ? runBundle(entry) : runCli());
