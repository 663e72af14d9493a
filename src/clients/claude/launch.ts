// How `ctx run` starts Claude Code.
import { settingAt } from '../../support/json-text.ts';
import type { ClientLaunch } from '../client.ts';
import { userFolder } from './memory.ts';

export const launch = (machineFolders: readonly string[]): ClientLaunch => ({
  sandbox(host, args, { hidden, readOnly, open }) {
    // It takes one --settings only.
    if (args.some((arg) => /^--(settings|setting-sources)(=|$)/.test(arg))) return undefined;
    const files = [
      `${userFolder(host)}/settings.json`,
      ...['settings.json', 'settings.local.json'].map((name) => `${host.cwd}/.claude/${name}`),
      ...machineFolders.map((folder) => `${folder}/managed-settings.json`),
    ];
    if (files.map((file) => settingAt(file, ['sandbox', 'enabled'])).findLast((each) => each !== undefined) !== true)
      return undefined;
    // Its lists add to the user's. It must not go on without the sandbox, nor let a command step out of it.
    const filesystem = { denyRead: hidden, denyWrite: readOnly, allowRead: open, allowWrite: open };
    const sandbox = { enabled: true, failIfUnavailable: true, allowUnsandboxedCommands: false, filesystem };
    return { args: ['--settings', JSON.stringify({ sandbox })] };
  },
});
