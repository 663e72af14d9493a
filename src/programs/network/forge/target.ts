// Which repo a gh or glab command acts on, in the order that they decide it.

import type { Forge, ForgeEffect } from '../../../core/effects/outgoing.ts';
import { isKnown, UNKNOWN } from '../../../core/unknown.ts';
import { type GitConfig, readGitConfig, urlRewrites } from '../../../git/config.ts';
import { remoteKey, rewriteUrl, slugOf } from '../../../git/remote-url.ts';
import type { Call } from '../../../shell/call.ts';
import { memoize } from '../../../support/memo.ts';

export type ForgeTarget = Pick<ForgeEffect, 'key' | 'isNamed' | 'commitsTo' | 'forcedMerge'>;

interface Remote {
  name: string;
  key: string;
  /** What `gh repo set-default` stored: `base`, or another repo's `owner/name`. */
  resolved?: string;
}

const SETTINGS = {
  github: { host: 'github.com', hostVariable: 'GH_HOST', repoVariable: 'GH_REPO', resolved: /^gh-resolved$/ },
  gitlab: {
    host: 'gitlab.com',
    hostVariable: 'GITLAB_HOST',
    repoVariable: 'GITLAB_REPO',
    resolved: /^glab-resolved(-base)?$/,
  },
};
/** A page of a repo: an issue, a pull request, a release. */
const PAGE = /^(https?:\/\/[^/]+\/[^/]+\/.+?)\/(?:-\/|(?:issues|pull|merge_requests|discussions|releases|actions)\b)/;

export const forgeOf = (call: Call): Forge => (call.name === 'glab' ? 'gitlab' : 'github');
export const repoOfPage = (word: string): string | undefined => PAGE.exec(word)?.[1];
export function hostOf(call: Call): string {
  const { host, hostVariable } = SETTINGS[forgeOf(call)];
  return (call.env[hostVariable] || host).replace(/^https?:\/\/|\/$/g, '').toLowerCase();
}

/** Git is asked once for each folder of a command line, however long its loops. */
const settingsReader = ({ host }: Call) => memoize((folder: string) => readGitConfig(host, folder));

const gitSettings = (call: Call, folder: string): GitConfig =>
  isKnown(folder) ? call.state(settingsReader)(folder) : [];

/** The checkout's remotes that are not on this machine, the preferred one first. */
function remotesOf(call: Call): Remote[] {
  const [folder, forge] = [call.path('.'), forgeOf(call)];
  const config = gitSettings(call, folder);
  const rank = ({ name, resolved }: Remote): number => (resolved ? 9 : ['origin', forge, 'upstream'].indexOf(name));
  const otherForge = forge === 'github' ? 'gitlab' : 'github';
  return config
    .flatMap(([setting, url]): Remote[] => {
      const name = /^remote\.(.+)\.url$/.exec(setting)?.[1];
      if (name === undefined) return [];
      const key = remoteKey(rewriteUrl(url, urlRewrites(config)), folder, call.host.home);
      const prefix = `remote.${name}.`;
      const isChoice = (each: string): boolean =>
        each.startsWith(prefix) && SETTINGS[forge].resolved.test(each.slice(prefix.length));
      return [{ name, key, resolved: config.findLast(([each]) => isChoice(each))?.[1] }];
    })
    .filter(({ key }) => !key.startsWith('/') && !key.startsWith(`${otherForge}.com/`))
    .sort((a, b) => rank(b) - rank(a));
}

/** The key of a repo as it is typed: `owner/name`, `host/owner/name` or a URL. */
export function keyOf(call: Call, typed: string): string {
  if (typed.includes(':')) return remoteKey(typed, '/', call.host.home);
  const name = typed.toLowerCase().replace(/\/+$|\.git$/g, '');
  // On GitLab, the first of three parts may be a group.
  if ((forgeOf(call) === 'github' ? /^[^/]+\/.+\/./ : /^[^/]+\.[^/]+\/.+\/./).test(name)) return name;
  return `${hostOf(call)}/${name.includes('/') ? name : `${UNKNOWN}/${name}`}`;
}

/** An ssh alias or a company server gives the checkout's own repo another host than the default. */
function ownKeyFor(call: Call, typed: string): string {
  const key = keyOf(call, typed);
  const twins = remotesOf(call).filter((remote) => slugOf(remote.key) === slugOf(key));
  return twins.some((remote) => remote.key === key) ? key : (twins[0]?.key ?? key);
}

export function targetOf(call: Call, typed: string | undefined): ForgeTarget {
  const { repoVariable } = SETTINGS[forgeOf(call)];
  const chosen = typed || call.env[repoVariable];
  if (chosen) return { key: ownKeyFor(call, chosen), isNamed: Boolean(typed || call.assigned[repoVariable]) };
  const remotes = remotesOf(call);
  const newDefault = call.commands.findLast((argv) => argv[2] === 'set-default' && /^[^-]/.test(argv[3] ?? ''))?.[3];
  if (newDefault) {
    return { key: remotes.find(({ name }) => name === newDefault)?.key ?? ownKeyFor(call, newDefault), isNamed: false };
  }
  const [remote] = remotes;
  if (!remote) return { key: UNKNOWN, isNamed: false };
  const elsewhere = remote.resolved?.replace(/^(base|head):/, '');
  const key = elsewhere?.includes('/') ? `${remote.key.split('/', 1)[0]}/${elsewhere.toLowerCase()}` : remote.key;
  return { key, isNamed: false };
}
