// The ways of keeping git's hooks from running.
import type { BypassEffect } from '../../core/effects/commands.ts';
import { parseOptions } from '../../support/options.ts';
import { misleadingVariable } from '../ctx.ts';
import type { GitCall } from './invocation.ts';

const RUNS_HOOKS = ['commit', 'merge', 'pull', 'push', 'rebase', 'cherry-pick', 'revert', 'am'];
const HOOK_SETTING = /^(core\.hookspath|hook\..+)$/i;
/** An included file may be what points git at the hooks. */
const HOLDS_HOOK_SETTINGS = /^(core|hook(\..+)?|include(\.path)?)$/i;
const MANAGER_SWITCHES = ['HUSKY', 'LEFTHOOK'];
const VALUED = '-m -F -C -c -t -o -s -X --message --file --author --date --template --push-option';

function skippingFlag({ command, args }: GitCall): string | undefined {
  const isCommit = command === 'commit';
  // For commit, -s and -o take no value.
  const options = parseOptions(args, { valued: isCommit ? VALUED.replace(' -o -s', '') : VALUED, attached: '-S -u' });
  const skips = ({ name }: { name: string }): boolean =>
    (name.length >= '--no-veri'.length && '--no-verify'.startsWith(name)) ||
    (name === '-n' && (isCommit || command === 'am'));
  const last = options.list.findLast((option) => skips(option) || option.name === '--verify');
  return last && skips(last) ? '--no-verify' : undefined;
}

/** With a scratch home, as in a test, `--global` is not the user's. */
const setsScratchSettings = ({ call, args }: GitCall): boolean =>
  args.includes('--global') &&
  call.surroundings.isScratch(call.path(call.env.GIT_CONFIG_GLOBAL ?? `${call.env.HOME}/.gitconfig`));

export function noteHookBypass(git: GitCall, isChange: boolean): void {
  const { call, site, command, config } = git;
  const note = (how: BypassEffect['how'], what: string | undefined, isLocal = true): void => {
    if (what) call.emit({ kind: 'bypass', how, what, site: isLocal ? site : undefined });
  };
  if (command === 'send-pack') note('skip-hooks', 'git send-pack');

  if (command === 'config' && (isChange || !setsScratchSettings(git)))
    noteSettingChange(git, isChange, (key, isLocal) => note('hook-setting', key, isLocal));
  if (!isChange || !RUNS_HOOKS.includes(command)) return;
  note('skip-hooks', skippingFlag(git));
  note('skip-hooks', MANAGER_SWITCHES.filter((name) => call.assigned[name] === '0').map((name) => `${name}=0`)[0]);
  note('hook-setting', config.find(([key]) => HOOK_SETTING.test(key))?.[0]);
  note('variable', misleadingVariable(call));
}

function noteSettingChange(
  { args }: GitCall,
  isLocalChange: boolean,
  note: (key: string, isLocal: boolean) => void,
): void {
  const options = parseOptions(args, { valued: '-f --file --type' });
  const [action = ''] = options.operands;
  const removes =
    /^(unset|(remove|rename)-section)$/.test(action) ||
    options.list.some(({ name }) => /^--(unset|remove|rename)/.test(name));
  const [key = '', value] = options.operands.slice(
    /^[a-z-]+$/.test(action) && !HOLDS_HOOK_SETTINGS.test(action) ? 1 : 0,
  );
  const sets = value !== undefined && action !== 'get' && !options.list.some(({ name }) => name.startsWith('--get'));
  if ((sets || removes) && (HOOK_SETTING.test(key) || (removes && HOLDS_HOOK_SETTINGS.test(key))))
    note(key, isLocalChange);
}
