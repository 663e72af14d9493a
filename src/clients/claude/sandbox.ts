// The files of Claude Code's settings, and whether they have it run commands in its own sandbox.
import { settingAt } from '../../support/json-text.ts';

export const MACHINE_FOLDERS = ['/etc/claude-code', '/Library/Application Support/ClaudeCode'];

/** The files that hold for a session in a project. A later one outranks an earlier one. */
export const settingsFiles = (userFile: string, project: string, machineFolders: readonly string[]): string[] => [
  userFile,
  `${project}/.claude/settings.json`,
  `${project}/.claude/settings.local.json`,
  ...machineFolders.map((folder) => `${folder}/managed-settings.json`),
];

export const isSandboxed = (files: readonly string[]): boolean =>
  files.map((file) => settingAt(file, ['sandbox', 'enabled'])).findLast((value) => value !== undefined) === true;
