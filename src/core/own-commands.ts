// ctx's own command line, as the CLI, the launcher and the hook must agree on it.

/** The other commands change policy or name other contexts. An agent's shell runs `shell-init` from its start-up file. */
export const OPEN_TO_AGENTS: readonly string[] = [
  'check',
  'current',
  'demo',
  'env',
  'help',
  'rules',
  'scan',
  'shell-init',
  'snapshots',
  'trash',
  'undo',
];

/** Whether ctx prints its help or its version for these arguments, and runs no command. package.json tells oclif the same. */
export function asksHelpOrVersion(args: readonly string[]): boolean {
  if (args[0] === undefined || ['--version', '-v', 'version'].includes(args[0])) return true;
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  return options.includes('--help') || options.includes('-h');
}
