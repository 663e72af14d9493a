// The files of Claude Code's settings, and whether they have it run commands in its own sandbox.
import { listFolder } from '../../support/files.ts';
import { settingAt } from '../../support/json-text.ts';

export const MACHINE_FOLDERS = ['/etc/claude-code', '/Library/Application Support/ClaudeCode'];

export const policyFiles = (folder: string): string[] => [
  `${folder}/managed-settings.json`,
  ...listFolder(`${folder}/managed-settings.d`).flatMap(({ name }) =>
    /^[^.].*\.json$/.test(name) ? `${folder}/managed-settings.d/${name}` : [],
  ),
];

/** The files that hold for a session in a project. A later one outranks an earlier one. */
export const settingsFiles = (userFile: string, project: string, machineFolders: readonly string[]): string[] => [
  userFile,
  `${project}/.claude/settings.json`,
  `${project}/.claude/settings.local.json`,
  ...machineFolders.flatMap(policyFiles),
];

export const isSandboxed = (files: readonly string[]): boolean =>
  files.map((file) => settingAt(file, ['sandbox', 'enabled'])).findLast((value) => value !== undefined) === true;
