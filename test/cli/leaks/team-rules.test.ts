// `ctx scan` as CI runs it.
import { beforeAll, describe, expect, it } from 'vitest';
import { madeUp } from '../../../src/cli/demo/world.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld();
const TOKEN = `ghp_${madeUp('in ci', 36)}`;
const inCi = (flags, cwd = '~/../tmp/build') =>
  world.sh(`ctx scan --rules ${world.home}/acme.json ${flags}`, { cwd, env: { HOME: `${world.top}/no-home` } });
const found = (flags, cwd?) => JSON.parse(inCi(`${flags} --json`, cwd).stdout).findings;

describe('with only an export', () => {
  beforeAll(() => {
    world.must(`ctx export acme > ~/acme.json; git clone -q ~/remotes/acme/api.git $TMPDIR/build; cd $TMPDIR/build
      git remote set-url origin https://github.com/acme/api; git config user.name Sam; git config user.email sam@acme.test
      git switch -qc topic; mkdir -p config/prod; echo 'pool: 5' > config/prod/db.yml; echo PORT=1 | tee .env > .env.test
      git add -f .; git commit -qm Settings; git rm -q .env; git commit -qm Remove
      echo 'token = "${TOKEN}"' >> src/app.ts; git -c user.email=sam@gmail.com commit -qam Token
      git -c user.email=1+bot@users.noreply.github.com commit -q --allow-empty -m Bump`);
  });

  it('finds secrets, secret files and wrong identities in a range, and stores nothing', () => {
    expect(found('--range main..HEAD').map(({ kind, path, detail }) => [kind, path ?? detail])).toEqual([
      ['zone', '.env'],
      ['zone', 'config/prod/db.yml'],
      ['token', 'src/app.ts'],
      ['identity', 'sam@gmail.com in 1 commit'],
    ]);
    expect(world.sh(`test -e ${world.top}/no-home`).status).toBe(1);
  });

  it('takes an export from CTX_CONFIG too, and gives each kind a SARIF rule', () => {
    const env = { CTX_CONFIG: world.path('~/acme.json') };
    const [run] = JSON.parse(
      world.sh('ctx scan --range main..HEAD --sarif', { cwd: '~/../tmp/build', env }).stdout,
    ).runs;
    expect(run.results.map(({ ruleId }) => ruleId)).toEqual(['zone', 'zone', 'token', 'identity']);
    expect(run.tool.driver.rules.map(({ id }) => id)).toEqual(expect.arrayContaining(['zone', 'identity']));
  });

  it('says what to do in a shallow clone', () => {
    world.must('git clone -q --depth 1 file://$TMPDIR/build $TMPDIR/shallow');
    for (const range of ['HEAD~2..HEAD', `${'0'.repeat(40)}..HEAD`]) {
      const { status, stderr } = inCi(`--repo acme-api --range ${range}`, '~/../tmp/shallow');
      expect([status, stderr]).toEqual([1, expect.stringContaining('git fetch --unshallow')]);
    }
  });

  it('has a baseline that holds no secret, survives moved lines, and accepts nothing new', () => {
    const baseline = `--baseline ${world.home}/baseline.json`;
    expect(inCi(`--range main..HEAD ${baseline} --update-baseline`).status).toBe(0);
    expect(world.read('~/baseline.json')).not.toMatch(new RegExp(`${TOKEN.slice(4, 12)}|gmail`));
    world.must(`cd $TMPDIR/build; sed -i '1i // moved' src/app.ts; echo ${TOKEN} > src/copy.ts
      echo ghp_${madeUp('another', 36)} >> src/app.ts`);
    expect(found(`. ${baseline}`, '~/../tmp/build/src').map(({ path, line }) => [path, line])).toEqual([
      ['app.ts', 4],
      ['copy.ts', 1],
    ]);
  });
});
