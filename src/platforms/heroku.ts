import { configValue, type GitConfig, readGitConfig } from '../git/config.ts';
import type { Lookup } from './shared/lookup.ts';
import type { DeployTarget, Resolver } from './shared/types.ts';
import { herokuAppAt } from './shared/vocabulary.ts';

const gitConfig = (lookup: Lookup): GitConfig => readGitConfig(lookup.host, lookup.cwd);

const remoteApps = (config: GitConfig): Array<{ remote: string; app: string }> =>
  config.flatMap(([key, url]) => {
    const [remote, app] = [/^remote\.(.+)\.url$/.exec(key)?.[1], herokuAppAt(url)];
    return remote && app ? { remote, app } : [];
  });

function appOfRemote(lookup: Lookup): DeployTarget | undefined {
  const config = gitConfig(lookup);
  const wanted = lookup.hints.variant ?? configValue(config, 'heroku.remote');
  const [first, second] = remoteApps(config).filter(({ remote }) => !wanted || remote === wanted);
  if (second) return { names: [], from: 'the git remotes', doubt: 'several git remotes are Heroku apps' };
  return first && { names: [first.app], from: `the git remote ${first.remote}` };
}

export const heroku: Resolver = {
  resolve: (lookup) =>
    lookup.argument() ??
    lookup.variable('HEROKU_APP') ??
    (lookup.hints.variant ? undefined : lookup.selected()) ??
    appOfRemote(lookup),
  selectionStore: (lookup) => lookup.nearest('.git'),
  propose: (lookup) => remoteApps(gitConfig(lookup)).map(({ app }) => app),
};
