// Ways of changing the guard or stepping around it.

import { asksHelpOrVersion, OPEN_TO_AGENTS } from '../core/own-commands.ts';
import type { Call, Programs, Reader } from '../shell/call.ts';
import { parseOptions } from '../support/options.ts';

const CLIENTS = ['claude', 'codex', 'gemini', 'cursor-agent'];
const POLICY_VARIABLE = /^CTX_(CONFIG|ACTIVE)$/;
/** These decide where ctx finds its registry and state, and whether it knows that an agent is calling. */
const LOCATING_VARIABLE = /^(CTX_.*|HOME|XDG_(CONFIG|STATE)_HOME|CLAUDE_CODE_SESSION_ID|CODEX_(SESSION|THREAD)_ID)$/;

const changedVariable = (call: Call, kind: RegExp): string | undefined =>
  Object.keys(call.assigned).find(
    (name) => kind.test(name) && (call.assigned[name] !== call.host.env[name] || name.startsWith('CTX_')),
  );

/** For ctx itself and the git commands that run its hooks. */
export const misleadingVariable = (call: Call): string | undefined => changedVariable(call, LOCATING_VARIABLE);

/** Another program's `CTX_SIZE` is none of ctx's business, but its own variables reach every hook below a command. */
export function noteGuardVariables(call: Call): void {
  const what = changedVariable(call, POLICY_VARIABLE);
  if (what) call.emit({ kind: 'bypass', how: 'variable', what });
}

const ctx: Reader = (call) => {
  const [command, ...paths] = parseOptions(call.args).operands;
  if (!command || asksHelpOrVersion(call.args)) return;
  const variable = misleadingVariable(call);
  if (variable) call.emit({ kind: 'bypass', how: 'variable', what: variable });
  if (!OPEN_TO_AGENTS.includes(command)) call.emit({ kind: 'bypass', how: 'ctx-command', what: `ctx ${command}` });
  if (command === 'scan') for (const file of paths) call.read(file, 'load');
  if (command === 'trash')
    for (const file of paths) call.remove(file, { recursive: true, movedTo: call.host.stateDir });
};

const HOOKLESS_FLAG = /^--(bare|safe-mode|restricted)$|disableAllHooks"?\s*:\s*true|^features\.hooks=false$/;

const agentClient: Reader = (call) => {
  const options = parseOptions(call.args, { valued: '--setting-sources --disable' });
  const sources = options.value('--setting-sources');
  const what =
    call.args.find((arg) => HOOKLESS_FLAG.test(arg))?.replace(/^[^-].*/s, 'a setting that turns hooks off') ??
    (sources !== undefined && !sources.includes('user') ? '--setting-sources' : undefined) ??
    (options.values('--disable').includes('hooks') ? '--disable hooks' : undefined) ??
    changedVariable(call, /^(CLAUDE_CONFIG_DIR|CODEX_HOME)$/);
  if (what) call.emit({ kind: 'bypass', how: 'unguarded-agent', what });
  const [group = '', action = ''] = options.operands;
  if (/^(plugins?|extensions?)$/.test(group) && /^((un)?install|enable|disable|link|add|remove)$/.test(action)) {
    call.write(`${call.host.home}/.${call.name}/${group.replace(/s?$/, 's')}`, 'generate');
  }
  if (group === 'config' && action === 'set' && call.args.some((arg) => /hooks/i.test(arg)))
    call.write(`${call.host.home}/.${call.name}/settings.json`, 'edit');
  call.read('.', 'list');
};

export const guardPrograms: Programs = { 'ctx ctx.cjs ctx-supervisor': ctx, [CLIENTS.join(' ')]: agentClient };
