import type { Client } from '../client.ts';
import { event, reply } from './events.ts';
import { login } from './login.ts';
import { dataFolder, memory, userFolder } from './memory.ts';
import { setup } from './settings.ts';

export const cursor: Client = {
  name: 'cursor',
  title: 'Cursor',
  program: 'cursor-agent',
  sessionVariables: ['CURSOR_CONVERSATION_ID'],
  launchVariable: 'CURSOR_PROJECT_DIR',
  userFolder,
  // It moves the login, and the hooks stay.
  otherHomeVariables: ['CURSOR_CONFIG_DIR'],
  dataFolder,
  homeSigns: { data: ['cli-config.json'] },
  memory,
  login,
  projectFolder: '.cursor',
  guardedFiles: ['hooks.json'],
  recognises: (payload) => 'cursor_version' in payload || 'workspace_roots' in payload,
  event,
  reply,
  // Its SDK does.
  ignoresStoppedPrompts: true,
  // What a changed command does to its allow list has not been tried.
  variableWay: () => ({ by: 'fixed', changes: {} }),
  setup,
};
