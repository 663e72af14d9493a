// A second home is guarded in each client, and nothing is sent under a wrong login.

import { describe, expect, it } from 'vitest';
import { WORLD_SECRETS } from '../../src/cli/demo/world.ts';
import { readLog } from '../../src/state/log.ts';
import { LOGIN_TOKEN, signIn } from '../support/logins.ts';
import { API, SHOP } from '../support/world.ts';
import { claude } from './support/claude.ts';
import { codex } from './support/codex.ts';
import { copilot } from './support/copilot.ts';
import { signedInGemini } from './support/gemini.ts';
import { configure, opencode1, opencode2 } from './support/opencode.ts';
import { denial, useClient } from './support/session.ts';

const HOME = '~/second';

describe.each<any>([
  { client: claude, variable: 'CLAUDE_CONFIG_DIR', noKey: { ANTHROPIC_API_KEY: undefined } },
  { client: codex, variable: 'CODEX_HOME', settings: '.codex/.', noKey: { SCRIPTED_KEY: '' }, resume: [] },
  { client: signedInGemini, variable: 'GEMINI_CLI_HOME', settings: '.gemini', noKey: {}, resume: ['--resume'] },
  { client: copilot, variable: 'COPILOT_HOME', noKey: {} },
  ...[opencode1, opencode2].flatMap((client) => [
    { client, variable: 'XDG_CONFIG_HOME', settings: '.config/opencode', noKey: {} },
    { client, variable: 'OPENCODE_CONFIG_DIR', settings: '.config/opencode/.' },
  ]),
])('$client.name with $variable', ({ client, variable, settings, noKey, resume = ['--continue'] }) => {
  const { world, run, install, afterInstall, starter } = useClient(client);
  const agent = client.agent ?? client.name;

  /** Gives a context a home of its own, with the user's settings and no hook until `ctx add` wires it. */
  async function addHome(context) {
    const env = { [variable]: world.path(HOME) };
    world.must(`ctx uninstall --agent ${agent} --yes`);
    if (settings) world.must(`mkdir ${HOME}; cp -r ~/${settings} ${HOME}`);
    install();
    world.must(`ctx add --no-repo -c ${context} --set env.${variable}=${HOME}`);
    await afterInstall(env);
    return env;
  }

  async function expectNothingSent(options) {
    const session = await run([], { ...options, mayFail: true });
    expect(session.everything()).toBe('');
    const [{ id, findings }] = readLog(world.host());
    expect(findings[0].rule).toBe('prompt.login');
    // `codex exec` prints no hook's reason.
    return client === codex ? world.must(`ctx explain ${id} --json`) : session.output;
  }

  it('is guarded in the home that a context names', async () => {
    const env = await addHome('acme');
    const noted = { command: 'cat README.md', tier: 'log', reason: 'Counted.', instead: 'Nothing.' };
    world.editRegistry((registry) => Object.assign(registry, { rules: { 'team.readme': noted } }));
    const steps = [client.shell('cat README.md'), client.shell(`cat ${world.path(SHOP)}/.env`)];
    const session = await run(steps, { env });
    expect(session.results()).toEqual([expect.stringContaining('# Project six'), denial('boundary.read')]);
    expect(session.everything()).not.toContain(WORLD_SECRETS.globex);
    // A call that is judged twice leaves two entries.
    expect([...readLog(world.host())].filter(({ findings }) => findings[0]?.rule === 'team.readme')).toHaveLength(1);
  });

  it("sends nothing from another context's home, and says why", async () => {
    expect(await expectNothingSent({ env: await addHome('globex') })).toContain('the home of globex');
  });

  it.runIf(noKey)("sends nothing under another context's login, until that is made to serve both", async () => {
    const login = client === copilot ? 'dana-globex' : 'dana@globex.test';
    world.must('ctx add --no-repo -c globex --set accounts.github=dana-globex');
    await (client.signIn ? client.signIn(starter, login) : signIn(world, agent, login));
    const output = await expectNothingSent({ env: noKey, prompt: 'The stopped words.' });
    expect(output).toContain(`--set accounts.${agent}=${login}`);
    world.must(`ctx add --no-repo -c acme --set accounts.${agent}=${login}`);
    const next = await run([], { env: noKey, args: resume });
    expect(next.heard()).toHaveLength(1);
    expect(next.everything()).not.toMatch(/The stopped words|a login of globex/);
    expect(world.sh(`grep -r ${LOGIN_TOKEN} ~/.local/state/ctx ~/.config/ctx`).status).toBe(1);
  });

  it.runIf(client === claude)('finds its home although it hides the variable', async () => {
    const env = { ...(await addHome('globex')), CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: '1' };
    expect(await expectNothingSent({ env })).toContain('the home of globex');
  });

  it.runIf(client === claude)('does not compact a conversation under a wrong login', async () => {
    signIn(world, agent, 'dana@acme.test');
    await run([client.read(world.path(`${API}/README.md`))], { env: noKey });
    signIn(world, agent, 'dana@globex.test');
    await expectNothingSent({ env: noKey, prompt: '/compact', args: ['--continue'] });
  });
});

describe.each<any>([opencode1, opencode2])('$name with a login for each provider', (client) => {
  const { world, run, starter } = useClient(client);

  it("is judged by the one that its agent's model uses", async () => {
    const wrong = 'dana@globex.test';
    await (client.signIn ? client.signIn(starter, wrong) : signIn(world, 'opencode', wrong));
    configure(world, { model: 'other/m', agent: { plan: { model: 'scripted/m' } } });
    expect((await run([])).heard()).toHaveLength(1);
    for (const choice of ['--agent=plan', '--model=scripted/m']) {
      const session = await run([], { args: [choice], mayFail: true });
      expect([session.everything(), session.output]).toEqual(['', expect.stringContaining('a login of globex')]);
    }
  });
});
