import fs from 'node:fs';
import type { Host } from '../../support/host.ts';
import { readStandardInput } from '../../support/stdio.ts';
import { MEGABYTE } from '../../support/units.ts';
import type { Client } from '../client.ts';
import { prepareShell, variableWay } from './env-file.ts';
import { claudeToolCall, event, reply } from './events.ts';
import { instructions } from './instructions.ts';
import { login } from './login.ts';
import { memory, temporaryFolders, userFolder } from './memory.ts';
import { isSandboxed, MACHINE_FOLDERS, settingsFiles } from './sandbox.ts';
import { setup } from './settings.ts';
import { callsIn, transcriptsUnder } from './transcripts.ts';

/** With the last one it reads another file of settings. */
const HOOKLESS_VARIABLES = [
  'CLAUDE_CODE_SIMPLE',
  'CLAUDE_CODE_SAFE_MODE',
  'CLAUDE_CODE_RESTRICTED',
  'CLAUDE_CODE_USE_COWORK_PLUGINS',
];

/** `--add-dir` takes every word up to the next option. */
function addedFolders(args: readonly string[]): string[] {
  let option = '';
  return args.flatMap((word) => {
    if (!word.startsWith('-')) return option === '--add-dir' ? word : [];
    if (option !== '--') option = word;
    return /^--add-dir=(.+)/s.exec(option)?.[1] ?? [];
  });
}

/**
 * A status line's command gets the session on standard input, which is read only if the environment lacks the id.
 * Any other command's input is left alone: it may never end, or be meant for the next command.
 */
function statusLineHost(host: Host): Host | undefined {
  const launchDir = host.env.CLAUDE_PROJECT_DIR;
  if (!launchDir || host.env.CLAUDE_CODE_SESSION_ID || fs.fstatSync(0).isCharacterDevice()) return undefined;
  const session: unknown = JSON.parse(readStandardInput(MEGABYTE)).session_id;
  if (typeof session !== 'string') return undefined;
  return { ...host, cwd: launchDir, env: { ...host.env, CLAUDE_CODE_SESSION_ID: session } };
}

// It has no `recognises`: other clients copy its payloads, so none is surely its own.
export const claude = {
  name: 'claude',
  title: 'Claude Code',
  program: 'claude',
  npmPackage: 'claude-code',
  sessionVariables: ['CLAUDE_CODE_SESSION_ID'] as const,
  launchVariable: 'CLAUDE_PROJECT_DIR',
  // Claude Desktop keeps the tokens of MCP servers in its settings.
  credentialFiles: ['.claude/.credentials.json', '.config/Claude/claude_desktop_config.json'],
  userFolder,
  memory,
  login: (host: Host) => login(host, MACHINE_FOLDERS),
  serverPrefix: /^(claude_ai|plugin_[^_]+)_/,
  folderVariable: 'CLAUDE_CONFIG_DIR',
  homeSigns: { own: ['.claude.json'], common: ['projects', '.credentials.json'] },
  hooklessVariables: HOOKLESS_VARIABLES,
  projectFolder: '.claude',
  guardedFiles: ['settings.json', 'settings.local.json'],
  pluginFolders: ['plugins'],
  machineFolders: MACHINE_FOLDERS,
  addedFolders,
  event,
  reply,
  sandboxesCommands: (host) =>
    isSandboxed(
      settingsFiles(`${userFolder(host)}/settings.json`, host.env.CLAUDE_PROJECT_DIR || host.cwd, MACHINE_FOLDERS),
    ),
  temporaryFolders,
  showsPerson: (_event, { env }) => env.CLAUDE_CODE_SESSION_ATTENDED !== '0',
  variableWay,
  prepareShell,
  instructions: () => instructions(MACHINE_FOLDERS),
  instructionSigns: ['CLAUDE.md', 'CLAUDE.local.md', '.claude', 'AGENTS.md'],
  statusLineHost,
  setup: () => setup(MACHINE_FOLDERS, HOOKLESS_VARIABLES),
  toolCall: claudeToolCall,
  transcripts: { folder: (host: Host) => `${userFolder(host)}/projects`, filesUnder: transcriptsUnder, callsIn },
} satisfies Client;
