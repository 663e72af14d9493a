import type { Programs, Reader } from '../../shell/call.ts';
import { herokuAppAt } from '../shared/vocabulary.ts';
import { type Cli, cloudReader, splitColons } from './cli.ts';

const heroku: Cli = {
  platform: 'heroku',
  hints: { target: '--app -a', variant: '--remote -r' },
  valued: '-c --confirm --command --team --region',
  subcommand: splitColons,
  commands: {
    local: `login, logout, auth, whoami, version, update, plugins, autocomplete, local, status, regions, git remote,
      container login, apps $, list, teams, orgs`,
    read: `pg backups url, pg ps, pg diagnose, pg outliers, pg locks, pg pull, releases output, git clone,
      config $, ps $, pg $, pg backups $, redis $, addons $, domains $, releases $, buildpacks $, access $, certs $,
      drains $, features $, maintenance $, stack $, pipelines $`,
    change: 'config remove, buildpacks remove, container rm',
    delete: 'pg reset, pg push, pg copy, pg backups restore, domains clear',
  },
  refine(command) {
    const { names, hints } = command;
    if (command.is('create, destroy, info, apps create, apps destroy, apps delete, apps info'))
      hints.target ??= names[0];
    if (command.is('git remote')) command.select(hints.target ?? names[0]);
  },
};

/** A push to an app's remote deploys it. Git's own reader has resolved the push by now. */
const pushToHeroku: Reader = (call) => {
  const own = call.earlier.slice(call.earlier.findLastIndex(({ kind }) => kind === 'run'));
  for (const push of own.filter((effect) => effect.kind === 'push')) {
    for (const target of push.urls.flatMap((url) => herokuAppAt(url) ?? [])) {
      const site = { path: push.site.path, env: {} };
      call.emit({
        kind: 'deploy',
        action: 'change',
        platform: 'heroku',
        command: ['git', 'push'],
        ...site,
        hints: { target },
        summary: `deploy ${target}`,
      });
    }
  }
};

export const herokuPrograms: Programs = { heroku: cloudReader(heroku), git: pushToHeroku };
