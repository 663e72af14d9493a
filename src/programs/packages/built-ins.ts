// `pnpm lint` runs the script of that name, unless the package manager has such a command itself.
import { words } from '../../support/text.ts';

/** The words with which each changes the project's dependencies, and its other commands. */
const COMMANDS: Record<string, { installing: string; others: string }> = {
  npm: {
    installing: `install i in add ci clean-install update up upgrade uninstall remove rm un r unlink link ln dedupe prune
      rebuild init create shrinkwrap`,
    others: '',
  },
  // In pnpm 11 a script takes the place of `clean`, `deploy`, `rebuild` or `setup`, so they are not listed as others.
  pnpm: {
    installing: `install i add install-test it update up upgrade uninstall remove rm un unlink link ln dedupe prune init
      create import`,
    others: `approve-builds audit bin config c docs doctor env fetch get help info licenses list ll ls outdated pack patch
      patch-commit patch-remove publish root self-update server set store version view why`,
  },
  // Those that Yarn 1 and later versions share. `check`, for one, is a command in the first and a script in the others.
  yarn: {
    installing: 'install add up upgrade remove unlink link dedupe rebuild init create import',
    others: 'bin cache config help info npm pack publish unplug version why workspace workspaces',
  },
  bun: {
    installing: 'install i add a ci update uninstall remove rm r unlink link init create c',
    others: 'audit build help info list outdated patch patch-commit pm publish repl test upgrade whoami why',
  },
};

export const installsWith = (manager: string, command: string): boolean =>
  words(COMMANDS[manager]?.installing ?? '').includes(command);

/** The script or program that a command without `run` stands for, if it may stand for one. */
export function shorthandFor(manager: string, command: string): string | undefined {
  if (/^p?npm$/.test(manager) && /^(t|tst)$/.test(command)) return 'test';
  if (manager === 'npm') return /^(test|start|stop|restart)$/.test(command) ? command : undefined;
  return words(COMMANDS[manager]?.others ?? '').includes(command) ? undefined : command;
}
