// Commands that decide where later ones fetch and push, and under whose name they commit.
import path from 'node:path';
import { isKnown } from '../../../core/unknown.ts';
import { checkoutAt } from '../../../git/checkout.ts';
import { canonicalKey, configValue, type GitConfig, urlRewrites } from '../../../git/config.ts';
import { rewriteUrl, withoutCredentials } from '../../../git/remote-url.ts';
import { parseOptions } from '../../../support/options.ts';
import type { GitCall } from '../invocation.ts';
import { CLONE_OPTIONS } from '../invocation.ts';
import type { HistoryReader, RepoView } from './repo-view.ts';

const REMOTE_URL = /^remote\..+\.(push)?url$/;
const NAMES_REMOTE = /^(remote\.pushdefault|branch\..+\.(push)?remote)$/;
const looksLikeUrl = (word: string): boolean => /[/:]/.test(word) && isKnown(withoutCredentials(word));

function pointAt({ call }: GitCall, repo: RepoView, typed: string): void {
  if (!looksLikeUrl(typed)) return;
  const url = rewriteUrl(typed, urlRewrites(repo.config()));
  call.emit({ kind: 'remote-setting', site: repo.site, url, summary: `point a remote at ${withoutCredentials(url)}` });
}

/** Fetching from a typed URL reads that repository as a clone does. */
export function readFromRemote({ call }: GitCall, repo: RepoView, typed: string): void {
  if (!looksLikeUrl(typed)) return;
  const url = rewriteUrl(typed, urlRewrites(repo.config()));
  call.emit({ kind: 'clone', source: url.includes(':') ? url : call.path(url), readOnly: true });
}

const withSectionRenamed = (config: GitConfig, from: string, to: string | undefined): GitConfig =>
  config.flatMap(([key, value]) => {
    if (key.slice(0, key.lastIndexOf('.')) !== from) return [[key, value] as const];
    return to ? [[to + key.slice(from.length), value] as const] : [];
  });

const remote: HistoryReader = (git, repo) => {
  const options = parseOptions(git.args, { valued: '-t -m', flags: '--push --add --delete --mirror' });
  const [action, name, value] = options.operands;
  if (action === 'remove' || action === 'rm' || action === 'rename') {
    repo.editConfig((config) =>
      withSectionRenamed(config, `remote.${name}`, value && `remote.${value}`).flatMap(([key, old]) => {
        if (!NAMES_REMOTE.test(key) || old !== name) return [[key, old] as const];
        return value ? [[key, value] as const] : [];
      }),
    );
  }
  if (!value || (action !== 'add' && action !== 'set-url')) return;
  const key = `remote.${name}.${options.has('--push') ? 'pushurl' : 'url'}`;
  if (options.has('--delete'))
    return repo.editConfig((config) => config.filter((each) => each.join() !== `${key},${value}`));
  pointAt(git, repo, value);
  if (options.has('--add')) repo.editConfig((config) => [...config, [key, value]]);
  else repo.configure(key, value);
  if (options.has('--mirror') && options.value('--mirror') !== 'fetch') repo.configure(`remote.${name}.mirror`, 'true');
};

function noteSetting(git: GitCall, repo: RepoView, key: string, value: string, global: boolean): void {
  const field = /^(?:user|author|committer)\.(name|email)$/.exec(key)?.[1] as 'name' | 'email' | undefined;
  const rewrittenTo = /^url\.(.+)\.(?:push)?insteadof$/.exec(key)?.[1];
  if (rewrittenTo) pointAt(git, repo, rewrittenTo);
  if (REMOTE_URL.test(key) || NAMES_REMOTE.test(key)) pointAt(git, repo, value);
  if (field && isKnown(value) && (global || repo.tree.onDisk))
    git.call.emit({
      kind: 'identity-setting',
      site: repo.site,
      field,
      value,
      global,
      summary: `set ${key} to ${value}`,
    });
}

const config: HistoryReader = (git, repo) => {
  const { call } = git;
  const options = parseOptions(git.args, {
    valued: '-f --file --blob --type --default --comment --value',
    flags:
      '--global --system --local --add --append --unset --unset-all --replace-all --remove-section --rename-section',
  });
  const hasVerb = /^[a-z-]+$/.test(options.operands[0] ?? '') && !options.has('--remove-section', '--rename-section');
  const [verb = '', typedKey = '', value] = hasVerb ? options.operands : ['', ...options.operands];
  const actions = [verb, ...options.list.map(({ name }) => name.slice(2))];
  const file = options.value('-f', '--file');
  const isElsewhere = file !== undefined && call.path(file) !== `${repo.tree.onDisk?.commonDir}/config`;
  const global = options.has('--global', '--system');
  // With another home folder, "global" is not the user's own file.
  const isOtherHome = global && (call.assigned.HOME ?? call.assigned.GIT_CONFIG_GLOBAL) !== undefined;
  if (isElsewhere || isOtherHome || actions.some((action) => /^(get|list)/.test(action))) return;

  const key = canonicalKey(typedKey);
  if (actions.some((action) => action.endsWith('-section'))) {
    repo.editConfig((settings) => withSectionRenamed(settings, typedKey, value));
  } else if (actions.some((action) => action.startsWith('unset'))) {
    // The user's own value shows again once the repository's is gone.
    const outer = global ? undefined : repo.disk.ask('config', '--global', '--includes', '--get', key);
    repo.configure(key, outer);
  } else if (value !== undefined) {
    noteSetting(git, repo, key, value, global);
    const adds = options.has('--add', '--append');
    if (adds) repo.editConfig((settings) => [...settings, [key, value]]);
    else if (!global || configValue(repo.config(), key) === undefined) repo.configure(key, value);
  }
};

const submodule: HistoryReader = (git, repo) => {
  const [action, ...words] = parseOptions(git.args, { valued: '-b --branch --name --reference --depth' }).operands;
  const url = action === 'add' ? words[0] : action === 'set-url' ? words[1] : undefined;
  if (url && !url.startsWith('.')) readFromRemote(git, repo, url);
};

const init: HistoryReader = ({ call, args }, repo) => {
  const root = call.path(parseOptions(args, { valued: '-b --initial-branch --template' }).operands[0] ?? '.');
  if (!checkoutAt(root)) repo.line.addRepository(root);
};

const clone: HistoryReader = ({ call, args }, repo) => {
  const options = parseOptions(args, { valued: CLONE_OPTIONS });
  const [source = '', folder = path.basename(source, '.git')] = options.operands;
  const url = source.includes(':') ? source : call.path(source);
  const tree = repo.line.addRepository(call.path(folder));
  tree.head = { branch: options.value('-b', '--branch') ?? tree.head?.branch };
  tree.shared.configEdits.push((settings) => [
    ...settings,
    [`remote.${options.value('-o', '--origin') ?? 'origin'}.url`, url],
  ]);
};

export const settingReaders: Record<string, HistoryReader> = { remote, config, submodule, init, clone };
