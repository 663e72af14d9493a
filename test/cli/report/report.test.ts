import fs from 'node:fs';
import fc from 'fast-check';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { madeUp, WORLD_SECRETS } from '../../../src/cli/demo/world.ts';
import { typed } from '../../../src/cli/report/document.ts';
import { toHtml } from '../../../src/cli/report/html.ts';
import { toMarkdown } from '../../../src/cli/report/markdown.ts';
import { workDocument } from '../../../src/cli/report/work-document.ts';
import { workReportOf } from '../../../src/cli/report/work-report.ts';
import { loadRegistry } from '../../../src/guards/registry.ts';
import { createOwners } from '../../../src/registry/owner.ts';
import { appendLog, readLog } from '../../../src/state/log.ts';
import { storeRun } from '../../../src/state/runs.ts';
import { SITTINGS } from '../../../src/state/sittings.ts';
import { appendRecord } from '../../../src/state/store.ts';
import { claudeSession, read } from '../../support/hook.ts';
import { signIn } from '../../support/logins.ts';
import { API, QUEUE, SHOP, STRAY, useWorld, WEB } from '../../support/world.ts';

const world = useWorld();
const DAY = 86_400_000;
const ENTRY = { outcome: 'passed', tier: 'log', via: 'claude', tool: 'Bash', action: '', effects: [], findings: [] };
const log = (fields) => appendLog(world.host(), { ...ENTRY, cwd: world.path(API), context: 'acme', ...fields });
const lastId = () => String(readLog(world.host()).next().value.id);

function reportOn(name = 'acme', period = { since: Date.now() - DAY, until: Date.now() + 1 }) {
  const host = world.host();
  const loaded = loadRegistry(host);
  const workspace = { ...loaded, host, owners: createOwners(host, loaded.registry) } as any;
  return workReportOf(workspace, workspace.owners.contextNamed(name), period, () => {}).report;
}
const gapIds = (report) => report.gaps.map(({ id }) => id);
const everyFormat = (report) => [
  JSON.stringify(report),
  toMarkdown(workDocument(report)),
  toHtml(workDocument(report)),
];

describe('ctx report, after a day of work', () => {
  let report: any;

  beforeAll(async () => {
    world.write('~/.kube/config', 'current-context: acme-staging\ncontexts:\n- name: acme-staging\n');
    world.editRegistry(({ contexts }) => {
      contexts.acme.repos['acme-api'].deploy.push({ command: 'ship-it *' });
      contexts.acme.rules = { 'no-globex-tool': { command: 'heron', reason: 'it is for Globex', instead: 'no' } };
    });
    signIn(world, 'claude', 'dana@acme.test');
    world.must(`cd ${WEB}; git commit -q --allow-empty -m 'Before the hooks' --author 'Lee <lee@acme.test>'
      cd ${QUEUE}; cat ${API}/.env > old.txt; git add .; git commit -qm 'As for Acme'; ctx install --yes`);

    const mine = claudeSession(world, { id: 'mine-1234-5678' });
    await mine.start();
    const asMine = { env: { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: mine.id } };
    for (const line of ["git commit -qam 'Retry <b>twice</b> | `now`'", 'git push -q local feat/retry']) {
      expect(await mine.passes(line)).toBe(true);
      world.must(line, asMine);
    }
    for (const line of [
      'kubectl apply -f app.yaml',
      'kubectl get pods',
      'ship-it now',
      'git push -n local feat/retry',
      'heron',
    ])
      await mine.before(line);
    await mine.before(read(world.path(`${SHOP}/README.md`)));
    await mine.before('echo x >> migrations/001.sql');
    world.must(`ctx allow ${lastId()}`);
    await mine.before('echo x >> migrations/001.sql');
    await mine.run('rm notes.txt');
    world.must(`ctx undo --yes; ctx pause 10m; ctx resume
      git commit -q --allow-empty -m 'Port from Globex' || true
      git commit -q --allow-empty -m 'By hand'; git commit -q --amend --allow-empty -m 'By hand, amended'`);

    const run = { id: 'r1', pid: process.pid, scope: { source: 'run', repo: 'acme-web', context: 'acme' }, plan: [] };
    storeRun(world.host(), { ...run, launchDir: world.path(WEB), fence: 'bubblewrap' } as any);
    await claudeSession(world, { id: 'fenced-1', from: WEB, env: { CTX_SUPERVISOR: '/r1' } }).start();
    signIn(world, 'claude', 'dana@globex.test');
    await claudeSession(world, { id: 'wrong-01' }).send('UserPromptSubmit', { prompt: 'go' });
    const theirs = claudeSession(world, { id: 'theirs-1', from: SHOP });
    await theirs.before('touch a');
    await theirs.before(`cat ${API}/README.md`);
    await theirs.before(`cat ${SHOP}/.env`);
    report = JSON.parse(world.must('ctx report acme --json'));
  });

  it('lists its sessions, with login and fence', () => {
    const own = [{ kind: 'own', name: 'dana@acme.test' }];
    expect(report.sessions).toMatchObject([
      { id: 'mine-123', agent: 'Claude Code', repos: ['acme-api'], logins: own, fence: 'none' },
      { id: 'fenced-1', repos: ['acme-web'], logins: own, fence: 'bubblewrap' },
      { id: 'wrong-01', logins: [{ kind: 'other', name: null }] },
    ]);
  });

  it('counts each commit, push and deploy once, and none that was refused', () => {
    const checked = report.commits.filter((commit) => commit.checked && commit.id);
    expect(checked).toMatchObject([
      { subject: 'Retry <b>twice</b> | `now`', by: 'agent', session: 'mine-123', repo: 'acme-api' },
      { subject: 'By hand, amended', by: 'person', id: world.must('git rev-parse HEAD').trim() },
    ]);
    expect(report.commits).toContainEqual(expect.objectContaining({ subject: 'Before the hooks', checked: false }));
    expect(report.pushes).toMatchObject([{ refs: 'feat/retry', remote: 'local', session: 'mine-123' }]);
    expect(report.deploys).toMatchObject([
      { command: 'kubectl apply', target: 'acme-staging' },
      { command: 'ship-it *', target: null },
    ]);
  });

  it("tells what was stopped, allowed and undone, also of another context's reach for its files", () => {
    expect(report.stopped.map(({ by, what }) => `${by}: ${what}`)).toEqual([
      'agent: a command that a local rule forbids',
      "agent: a read of another context's files",
      'agent: a change to a protected path',
      'person: a private name on its way out',
      'agent: sending under the wrong login or agent home',
      "other-work: a read of another context's files",
    ]);
    expect(report.allowed).toMatchObject([{ what: 'a change to a protected path', how: 'granted' }]);
    expect(report.undone).toMatchObject([{ by: 'person', repo: 'acme-api' }]);
  });

  it('finds its names and secrets elsewhere, and says what was not guarded', () => {
    expect(report.elsewhere.traces.map(({ what }) => what)).toEqual([
      'a value from a secret file: DB_PASSWORD from .env in acme-api',
      'a name: "Acme" of acme',
    ]);
    expect(gapIds(report)).toEqual(['log-start', 'unchecked-commits', 'unfenced', 'other-login', 'paused']);
  });

  it.each(['markdown', 'html'])('names nobody else in %s, and keeps text as text', (format) => {
    const { stdout, stderr } = world.ctx(['report', 'acme', '--since', '7d', '--format', format]);
    expect(stdout).toContain('mine-123');
    expect(stdout + stderr + JSON.stringify(report)).not.toMatch(
      new RegExp(`globex|heron|queue|theirs|home\\.test|clients/|${world.home}|${WORLD_SECRETS.acme}`, 'i'),
    );
    expect(stdout).toContain(
      format === 'html' ? 'Retry &#60;b&#62;twice' : 'Retry \\<b\\>twice\\<\\/b\\> \\| \\`now\\`',
    );
  });

  it('keeps to the period', () => {
    const earlier = reportOn('acme', { since: Date.now() - 9 * DAY, until: Date.now() - DAY });
    expect(earlier).toMatchObject({ sessions: [], commits: [], pushes: [], stopped: [], undone: [] });
    expect(earlier.gaps[0].text).toBe('The log has nothing on this period.');
    expect(world.ctx(['report', 'acme', '--since', '1d', '--until', '2d']).status).toBe(2);
  });

  it('is closed to agents', async () => {
    expect(await claudeSession(world, { from: SHOP }).passes('ctx report acme')).toBe(false);
  });
});

describe('a report', () => {
  it('says what an older log lacks, what the settings leave open, and what a repo of no context holds', () => {
    world.reset();
    world.editRegistry(({ contexts }) => {
      contexts.globex.sees = ['acme'];
      contexts.acme.rules = { 'zone.read': 'off' };
    });
    fs.mkdirSync(world.path('~/.codex'));
    world.must(`cp ${API}/.env ${STRAY}/old.txt`);
    log({ session: 'old-session', repo: 'acme-api' });
    log({ via: 'git', tool: 'pre-push', action: 'git push main to origin (1234567)', repo: 'acme-api' });
    log({ outcome: 'error', context: undefined, repo: 'acme-api' });
    const report = reportOn();
    expect(report.sessions).toMatchObject([{ id: 'old-sess', logins: [], fence: null }]);
    expect(report.elsewhere).toMatchObject({ searchedRepos: 3, traces: [{ kind: 'known-value', places: 1 }] });
    expect(report.pushes).toMatchObject([{ repo: 'acme-api', by: 'person', refs: null }]);
    expect(gapIds(report)).toEqual(
      expect.arrayContaining(['older-log', 'unjudged', 'git-hooks', 'agent-hooks', 'open', 'lowered-rules']),
    );
  });

  it.each([
    ["git's hooks check it too", ['claude', 'git'], 0],
    ['git has no hooks', ['claude'], -2000],
  ])("credits an agent's call with its own commit alone, where %s", (_, vias, before) => {
    world.reset();
    const start = Math.floor(Date.now() / 1000) * 1000 - 3_600_000;
    for (const [subject, at] of Object.entries({ Unchecked: start + before, Checked: start + 1000 })) {
      const date = new Date(at).toISOString();
      world.must(`git commit -q --allow-empty -m ${subject}`, {
        env: { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
      });
    }
    const milestones = [{ kind: 'commit', repo: 'acme-api', context: 'acme' }];
    for (const [step, via] of vias.entries()) {
      vi.setSystemTime(start + 900 + step * 200);
      log({ via, session: 'mine', repo: 'acme-api', milestones });
    }
    vi.useRealTimers();
    const { commits } = reportOn();
    expect(commits.map(({ subject }) => subject)).toContain('Unchecked');
    expect(commits.filter(({ checked }) => checked)).toMatchObject([{ subject: 'Checked', by: 'agent' }]);
  });

  it('tells which of the commits of one second was checked', () => {
    world.reset();
    const date = new Date(Date.now() - 1000).toISOString();
    const commit = (subject, options = '') => `git ${options} commit -q --allow-empty -m ${subject}`;
    const unhooked = '-c core.hooksPath=/dev/null';
    world.must('ctx install --yes');
    world.must(
      [commit('First', unhooked), commit('Second', unhooked), commit('Third'), commit('Fourth', unhooked)].join('; '),
      {
        env: { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
      },
    );
    expect(reportOn().commits.filter(({ checked }) => checked)).toMatchObject([{ subject: 'Third' }]);
  });

  it('lets nothing foreign through any field of the log or of git', () => {
    world.reset();
    world.editRegistry(({ contexts }) => {
      contexts.target = {
        hosts: ['vault-7.internal'],
        targets: ['kubernetes:eu-cluster-9'],
        accounts: { github: 'dk-tgt' },
      };
    });
    world.must('git init -q ~/clients/umbrella/lab; git init -q ~/src/moonshot');
    world.editRegistry((registry) => {
      registry.roots = ['~/clients'];
    });
    const token = `ghp_${madeUp('a report', 36)}`;
    const foreign = [
      ...[
        'Globex',
        'globex-shop',
        'xglobexy',
        'ＧＬＯＢＥＸ',
        '글로벡스',
        'blue_heron',
        'GLX-142',
        'dana@home.test',
        'queue',
      ],
      ...[
        '~/clients/umbrella',
        'Umbrella',
        'moonshot',
        'target',
        'vault-7.internal',
        'eu-cluster-9',
        'dk-tgt',
        '~/notes/todo.md',
      ],
      ...[world.path('~/notes'), '/etc/wireguard', WORLD_SECRETS.acme, WORLD_SECRETS.globex, token],
    ];
    const around = fc.tuple(
      fc.constantFrom('', 'fix ', 'feat/', 'acme-api '),
      fc.constantFrom('', ' again', '/x', '.'),
    );
    const texts = foreign.flatMap((name, seed) =>
      fc
        .sample(around, { seed, numRuns: 3 })
        .map(([before, after]) => (/^[~/]/.test(name) ? before.replace('/', ' ') : before) + name + after),
    );
    for (const [at, text] of texts.entries()) {
      const said = { action: text, cwd: text, tool: text, via: text, repo: text, session: text, effects: [text] };
      const finding = { rule: text, tier: 'deny', title: text, why: text, instead: text, detail: text };
      const milestones = ['commit', 'push', 'deploy'].map((kind) => {
        return { kind, context: 'acme', repo: text, what: text, to: text, platform: 'kubernetes' };
      });
      log({ ...said, outcome: ['denied', 'granted', 'paused'][at % 3], findings: [finding], milestones });
      log({ ...said, milestones });
      const sitting = { session: text, agent: text, repo: text, login: text, fence: text, context: 'acme' };
      appendRecord(world.host(), SITTINGS, { ...sitting, at: new Date().toISOString() });
    }
    const commit = (text) =>
      `commit refs/heads/many\ncommitter Dana Kim <dana@acme.test> now\ndata ${Buffer.byteLength(text)}\n${text}\n`;
    world.must('git fast-import --quiet --date-format=now', {
      input: [...texts, 'Add /v1/orders'].map(commit).join(''),
    });

    const report = reportOn();
    expect(report.deploys.length).toBeGreaterThan(texts.length);
    expect(new Set(report.commits.map(({ subject }) => subject))).toEqual(
      new Set([null, 'Set up the project', 'Add /v1/orders']),
    );
    for (const text of everyFormat(report)) {
      // The report has a word of its own for a deploy's target.
      const lower = text.replace(/"target":|listed targets|Target/g, '').toLowerCase();
      expect(foreign.filter((name) => lower.includes(name.slice(0, 8).toLowerCase()))).toEqual([]);
    }
  });

  it('never turns a text into markup', () => {
    const piece = fc.constantFrom(...'<script> </td> " \' & ` `` | \\ \n \x1b [a](b) ![a](b) * a'.split(' '), ' ');
    const documentWith = (text) => ({
      title: typed(text),
      subtitle: '',
      sections: [{ title: '', blocks: [{ columns: ['A'], rows: [[typed(text)]] }] }],
    });
    const tags = (text) => toHtml(documentWith(text)).match(/<\/?\w+/g);
    fc.assert(
      fc.property(fc.array(piece, { minLength: 1 }), (pieces) => {
        expect(tags(pieces.join(''))).toEqual(tags('a'));
        const lines = toMarkdown(documentWith(`a${pieces.join('')}`)).split('\n');
        expect(lines).toHaveLength(7);
        expect(lines[6].replace(/\\[!-/:-@[-`{-~]|(`+)(?!`)[^|]*?(?<!`)\1(?!`)/g, '')).toMatch(/^\|[\w ↵]*\|$/);
      }),
      { seed: 1 },
    );
  });
});

it('counts the opening of a sibling repo as allowed', async () => {
  world.reset();
  const session = claudeSession(world);
  await session.before('touch ../web/a.txt');
  world.must(`ctx allow ${lastId()} --similar`);
  expect((await session.before('touch ../web/b.txt')).status).toBe(0);
  expect(reportOn().allowed).toMatchObject([{ what: 'a write outside the active repo', how: 'granted' }]);
});
