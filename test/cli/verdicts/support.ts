import { API } from '../../support/world.ts';

/** Sends a shell line to the real hook, as text. `id` is the denial's. */
export function hook(world, command, { session = 'session-one', cwd = API } = {}) {
  const payload = { session_id: session, cwd: world.path(cwd), tool_name: 'Bash', tool_input: { command } };
  const { status, stderr } = world.ctx(['hook'], { input: JSON.stringify(payload) });
  return { status, stderr, id: /#(\d+)\)/.exec(stderr)?.[1] };
}

export const json = (world, args, options?) => JSON.parse(world.ctx([...args, '--json'], options).stdout);

/** The environment of a command that the session's agent runs. */
export const asAgent = (session = 'session-one') => ({ env: { CLAUDE_CODE_SESSION_ID: session } });

/** Every name, size and modification time in the world. */
export const everyFile = (world) =>
  world.must('find . -ls', { cwd: world.top }) + world.must('find . -type f -exec cksum {} +', { cwd: world.top });

export const logLine = (id, fields = {}) =>
  `${JSON.stringify({
    version: 1,
    id,
    at: new Date().toISOString(),
    outcome: 'passed',
    tier: 'log',
    via: 'claude',
    session: 'one',
    repo: 'acme-api',
    context: 'acme',
    cwd: '/work',
    tool: 'Bash',
    action: `touch ${id}`,
    effects: [],
    findings: [],
    ...fields,
  })}\n`;

export const denial = (rule, fingerprint, tier = 'deny') => ({
  outcome: 'denied',
  tier,
  fingerprint,
  findings: [{ rule, tier, title: 'a title', why: 'a reason.', instead: 'another way.' }],
});

export const LOG = '~/.local/state/ctx/log/current.jsonl';
