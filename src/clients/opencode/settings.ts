import path from 'node:path';
import { listFolder, readText, type TextSource } from '../../support/files.ts';
import { settingAt } from '../../support/json-text.ts';
import { shellQuote } from '../../support/text.ts';
import type { ClientSetup, Obstacle, Start } from '../client.ts';
import { textsOf } from '../payload.ts';
import { launch } from './launch.ts';
import { PLUGIN_ID, PLUGIN_MARK, pluginText } from './plugin.ts';

/** Loads the plugin and hands it a call as each version would. It exits with 2 only if both stop the call. */
const LOADER = `
import fs from 'node:fs';
try {
  const { default: plugin } = await import('data:text/javascript,' + encodeURIComponent(fs.readFileSync(process.argv[1], 'utf8')));
  const { cwd: directory, ...call } = JSON.parse(fs.readFileSync(0, 'utf8'));
  const first = await plugin.server({ directory });
  const second = {};
  const domain = { hook: (name, run) => (second[name] = run) };
  await plugin.setup({ location: { directory }, tool: domain, session: domain });
  const calls = [first['tool.execute.before'](call, { args: call.input }), second['execute.before'](call)];
  const reasons = (await Promise.allSettled(calls)).map(({ reason }) => reason?.message);
  console.error(reasons[0] ?? '');
  process.exit(reasons.every(Boolean) ? 2 : 0);
} catch (error) {
  console.error('OpenCode cannot load the plugin: ' + error.message);
  process.exit(1);
}`;

const hasOwnId = (code = ''): boolean =>
  code.match(/\bid["']?\s*:\s*["'`][\w.]+/g)?.some((id) => id.endsWith(PLUGIN_ID)) === true;

/** Of two plugins with one id, OpenCode 2 loads the first and says nothing. */
const twinsIn = (folder: string, own?: string): Obstacle[] =>
  ['plugin', 'plugins']
    .flatMap((each) => listFolder(path.join(folder, each)).map(({ name }) => path.join(folder, each, name)))
    .filter((file) => file !== own && /\.[jt]s$/.test(file))
    .filter((file) => hasOwnId(readText(file)))
    .map((file) => ({ file, cause: `has the id of ctx's plugin, ${PLUGIN_ID}`, fix: 'Remove it, or change its id.' }));

const names = (selector: string): boolean => [PLUGIN_ID, '*', PLUGIN_ID.replace(/\w+$/, '*')].includes(selector);

/** In OpenCode 2's list of plugins, `-ID` turns one off, and the last entry that names it decides. */
function removalIn(file: string, read?: TextSource): Obstacle[] {
  const entries = ['plugin', 'plugins'].flatMap((key) => textsOf(settingAt(file, [key], read)));
  const last = entries.findLast((entry) => names(entry.replace(/^-/, '')));
  return last?.startsWith('-') ? [{ file, cause: `lists "${last}" as a plugin`, fix: 'Take it off that list.' }] : [];
}

const removalsIn = (folder: string, read?: TextSource): Obstacle[] =>
  ['opencode.json', 'opencode.jsonc'].flatMap((name) => removalIn(path.join(folder, name), read));

function hooklessStart({ args, env, read }: Start): string | undefined {
  if (args.some((arg) => /^--pure(=true)?$/.test(arg))) return '--pure';
  if (removalIn('', () => env.OPENCODE_CONFIG_CONTENT).length > 0) return 'OPENCODE_CONFIG_CONTENT';
  return env.OPENCODE_CONFIG && removalIn(env.OPENCODE_CONFIG, read).length > 0 ? 'OPENCODE_CONFIG' : undefined;
}

/** OpenCode 2 also takes them one level down. */
const serversIn = (folder: string): unknown[] =>
  ['opencode.json', 'opencode.jsonc'].flatMap((name) => {
    const { servers, timeout, ...listed } = Object(settingAt(path.join(folder, name), ['mcp']));
    return [listed, servers];
  });

export const setup = (): ClientSetup => ({
  file: 'plugins/ctx.js',
  entries: {
    mark: PLUGIN_MARK,
    text: pluginText,
    loader: (file) => [process.execPath, '--input-type=module', '-e', LOADER, file].map(shellQuote).join(' '),
  },
  afterChange: "If OpenCode 2's background service is running: opencode service restart",
  serverLists: (folder, roots) => ({ user: serversIn(folder), projects: roots.flatMap(serversIn) }),
  launch,
  readPayload: (sessionID, cwd, file) => ({ sessionID, cwd, tool: 'read', input: { path: file } }),
  hooklessStart,
  userObstacles(file, read) {
    const folder = path.join(file, '../..');
    return [...twinsIn(folder, file), ...removalsIn(folder, read)];
  },
  hookConditions: ({ text }) => hasOwnId(text),
  projectObstacles: (root, read) => [
    ...twinsIn(`${root}/.opencode`),
    ...[root, `${root}/.opencode`].flatMap((folder) => removalsIn(folder, read)),
  ],
});
