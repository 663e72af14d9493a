// The `ctx` binary. Whatever runs on every tool call or prompt goes to its own bundle before oclif loads.

import path from 'node:path';
import { asksHelpOrVersion } from '../core/own-commands.ts';
import { BundleLoader } from './bundles.ts';

const [command, ...args] = process.argv.slice(2);
const wantsHelp = asksHelpOrVersion(process.argv.slice(2));

type Entry = [bundle: string, module: string];
type Bundle = Record<string, () => { main(args: string[], program: string): Promise<number> }>;

function fastPath(): Entry | undefined {
  if (command === 'hook' && !wantsHelp) return ['hook', 'hook/agent/main.ts'];
  if (command === 'git-hook' && !wantsHelp) return ['git-hook', 'hook/git/main.ts'];
  if (command === 'shell-init' && /^(bash|zsh|fish)$/.test(args.join(' '))) return ['install', 'install/shell/init.ts'];
  return command === 'current' && args.length === 1 && args[0] === '--short'
    ? ['hook', 'hook/shell-prompt.ts']
    : undefined;
}

async function runBundle([bundle, module]: Entry): Promise<void> {
  const loader = new BundleLoader(path.join(__dirname, 'hook'));
  let status: number;
  try {
    const entry = (loader.load(bundle) as Bundle)[module] as Bundle[string];
    status = await entry().main(args, __filename);
  } catch (error) {
    // Only exit 2 stops a tool call in every client.
    process.stderr.write(`ctx could not start: ${(error as Error).message}\nRun ctx doctor, or reinstall ctx.\n`);
    process.exit(2);
  }
  loader.saveCaches();
  process.exit(status);
}

async function runCli(): Promise<void> {
  // The build makes this file from src/cli/run.ts.
  const cli = process.getBuiltinModule('node:url').pathToFileURL(path.join(__dirname, 'cli.js')).href;
  const { runCommand } = await import(cli);
  await runCommand(__filename);
}

const entry = fastPath();
void (entry ? runBundle(entry) : runCli());
