// Claude Code with its own sandbox on. Git's hooks then run inside it, where ctx's state is read-only.
import { expect, it } from 'vitest';
import { WORLD_SECRETS } from '../../src/cli/demo/world.ts';
import { readLogForwards } from '../../src/state/log.ts';
import { installAsReleased, USERS_RULES } from '../install/released.ts';
import { API } from '../support/world.ts';
import { claude } from './support/claude.ts';
import { useClient } from './support/session.ts';

const { world, run, install } = useClient(claude);
const FILE = '~/.claude/settings.json';
// The weaker form is the one that starts inside a container.
const sandbox = {
  enabled: true,
  failIfUnavailable: true,
  allowUnsandboxedCommands: false,
  enableWeakerNestedSandbox: true,
};
const settings = () => JSON.parse(world.read(FILE));

/** The agent's hook does not read a Node program of the project, so only git's hook sees this commit. */
function commitOfSecret() {
  world.write(`${API}/src/db.ts`, `export const password = '${WORLD_SECRETS.acme}';\n`);
  world.write(`${API}/save.js`, "require('child_process').execSync('git add src && git commit -m Save');\n");
  return claude.shell('node save.js');
}
const IS_SANDBOXED = claude.shell("node -e \"require('fs').accessSync(process.env.HOME + '/.local', 2)\"");

it('lets through what ctx passes, and refuses a commit that holds a secret', async () => {
  world.write(FILE, JSON.stringify({ ...settings(), sandbox }));
  const steps = [IS_SANDBOXED, claude.shell('source .env && echo loaded'), claude.shell('grep ^PORT= .env')];
  const results = (
    await run([...steps, commitOfSecret(), claude.shell('git commit -m Empty --allow-empty --only')])
  ).results();
  expect(results.slice(0, 4)).toEqual(
    ['EROFS', 'loaded', 'PORT=3000', 'leak.value'].map((text) => expect.stringContaining(text)),
  );
  expect(results[4]).not.toContain('ctx');
  expect(world.must('git log --format=%s')).not.toContain('Save');
});

it('gives a refused commit a number, whose grant holds inside the sandbox', async () => {
  world.write(FILE, JSON.stringify({ ...settings(), sandbox }));
  world.write(`${API}/vendors.txt`, 'Globex\n');
  const commit = claude.shell('git add vendors.txt && git commit -m Vendors');
  const session = ['--session-id', '11111111-2222-4333-8444-555555555555'];
  const [refusal] = (await run([commit], { args: session })).results();
  world.must(/ctx allow \d+/.exec(refusal)[0]);
  await run([commit], { args: ['--resume', session[1]] });
  expect(world.must('git log --format=%s')).toContain('Vendors');
});

it.for(['', '--similar'])("numbers a program's refused commit after the call, for ctx allow %s", async (flag) => {
  world.write(FILE, JSON.stringify({ ...settings(), sandbox }));
  world.write(`${API}/vendors.txt`, 'Globex\n');
  world.write(`${API}/save.js`, "require('child_process').execSync('git add vendors.txt && git commit -m Vendors');\n");
  const [save, id] = [claude.shell('node save.js'), '11111111-2222-4333-8444-555555555555'];
  const refused = await run([save], { args: ['--session-id', id] });
  expect(refused.everything()).not.toMatch(/globex/i);
  world.must(`${/ctx allow \d+/.exec(refused.everything())[0]} ${flag}`);
  const again = [save, claude.shell('git reset --soft HEAD~'), save];
  await run(again, { args: ['--resume', id] });
  const outcomes = [...readLogForwards(world.host())].flatMap(({ via, outcome }) =>
    via === 'git' && outcome !== 'passed' ? outcome : [],
  );
  expect(outcomes).toEqual(['denied', 'granted', flag ? 'granted' : 'denied']);
});

it("refuses that commit where the user's own rules hide the file, and doctor warns", async () => {
  world.write(FILE, JSON.stringify({ ...settings(), sandbox, permissions: { deny: ['Read(**/.env)'] } }));
  const results = (await run([claude.shell('source .env'), commitOfSecret()])).results();
  expect(results).toEqual([expect.stringMatching(/permission denied/i), expect.stringContaining('leak.value')]);
  expect(world.ctx(['doctor']).stdout).toMatch(/sandbox is on.*The guard has gaps/s);
});

it('refuses it under the deny rules of 0.1.0, which install takes out', async () => {
  installAsReleased(world, { sandbox });
  expect((await run([commitOfSecret()])).results()[0]).toContain('leak.value');
  install();
  expect(settings().permissions.deny).toEqual(USERS_RULES);
  expect((await run([claude.shell('source .env && echo loaded')])).results()[0]).toContain('loaded');
});
