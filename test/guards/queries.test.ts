// The real jq tells what a program would show or write.
import { spawnSync } from 'node:child_process';
import { describe } from 'vitest';
import { madeUp } from '../../src/cli/demo/world.ts';
import { verdicts } from '../support/verdicts.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
const LOGINS = '~/.docker/config.json';
const SETTINGS = '~/.claude/settings.json';
const rewritten = (args) => `draft=$(mktemp) && jq ${args} ${SETTINGS} > "$draft" && mv "$draft" ${SETTINGS}`;

describe.runIf(spawnSync('jq', ['--version']).status === 0)('jq', () => {
  verdicts(
    world,
    'on a file of credentials',
    {
      files: {
        [LOGINS]: JSON.stringify({ auths: { hub: { auth: madeUp('login', 30), expires: 7 } } }),
        'config/prod/limits.json': '{"seats": 7}',
      },
    },
    {
      passes: `
        jq '.auths | keys' ${LOGINS}
        jq -c '{until: .auths.hub.expires, isSet: (.auths.hub.auth | length > 0)}' ${LOGINS}`,
      'zone.read': `
        jq . ${LOGINS}
        jq -r '.auths.hub.auth[:4]' ${LOGINS}
        jq '.auths.hub.auth | @base64' ${LOGINS}
        jq '.auths.hub.auth | error' ${LOGINS}
        jq 'debug | keys' ${LOGINS}
        jq -f show.jq ${LOGINS}
        jq .seats config/prod/limits.json`,
    },
  );

  verdicts(
    world,
    "on a client's settings",
    { files: { [SETTINGS]: '{"model": "small"}' }, given: 'ctx install --yes' },
    {
      passes: [rewritten(`'.model = "large"'`), rewritten(`--arg on 1 '.env.DEBUG = $on'`)],
      'guard.files': [rewritten(`'del(.hooks)'`), rewritten(`'.disableAllHooks = true'`), rewritten(`'.model = '`)],
    },
  );
});
