import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { WORLD_SECRETS } from '../../../src/cli/demo/world.ts';
import { mcpToolName } from '../../../src/clients/payload.ts';
import { sendRaw } from '../../support/hook.ts';
import { API, SHOP, useWorld, WEB } from '../../support/world.ts';

const world = useWorld();
const patch = (file, line = 'x') => `*** Begin Patch\n*** Add File: ${file}\n+${line}\n*** End Patch`;

const send = (fields, agent = 'copilot') =>
  sendRaw(world, JSON.stringify({ timestamp: 1, cwd: world.path(API), ...fields }), { agent });
const own = (toolName, toolArgs, more = {}) => send({ sessionId: randomUUID(), toolName, toolArgs, ...more });
const throughClaudesLine = (tool_name, tool_input) =>
  send({ session_id: randomUUID(), hook_event_name: 'PreToolUse', tool_name, tool_input }, 'claude');

const expectVerdict = ({ status, said, stderr }, rule) =>
  expect({ status, reason: said.permissionDecisionReason, stderr }).toEqual(
    rule
      ? { status: 2, reason: expect.stringContaining(`(${rule},`), stderr: expect.stringContaining(`(${rule},`) }
      : { status: 0, reason: undefined, stderr: '' },
  );

it.each([
  ['bash', '{"command": "cat .env"}', 'zone.read'],
  ['view', { path: 'src' }, undefined],
  ['create', { path: 'src/a.ts', file_text: '// for Globex' }, 'leak.name'],
  ['edit', { path: 'src/app.ts', old_str: '1', new_str: '"Globex"' }, 'leak.name'],
  ['str_replace_editor', { command: 'view', path: '../web/README.md' }, undefined],
  ['str_replace_editor', { command: 'insert', path: '../web/README.md', new_str: 'x' }, 'boundary.write'],
  ['apply_patch', patch('../web/a.txt'), 'boundary.write'],
  ['apply_patch', patch('src/a.txt'), undefined],
  ['rg', { pattern: 'x', paths: ['src', SHOP] }, 'boundary.read'],
  ['glob', { pattern: '*.md', paths: SHOP }, 'boundary.read'],
  ['web_fetch', { url: 'https://example.com/?q=Globex' }, 'leak.name'],
  ['github-mcp-server-search_code', { query: 'Globex' }, 'leak.name'],
  ['sql', { query: 'DROP TABLE todos' }, undefined],
  ['task', { prompt: 'Look at ../web', agent_type: 'explore' }, undefined],
])('judges the CLI tool %s with %j', async (tool, input, rule) => expectVerdict(await own(tool, input), rule));

it.each([
  ['Edit', patch('src/a.txt'), undefined],
  ['Edit', patch('../web/a.txt'), 'boundary.write'],
  ['Grep', { pattern: 'x', paths: SHOP }, 'boundary.read'],
  ['run_in_terminal', { command: 'cat .env' }, 'zone.read'],
  ['create_and_run_task', { task: { command: 'cat', args: ['.env'] } }, 'zone.read'],
  ['read_file', { filePath: '.env' }, 'zone.read'],
  ['create_file', { filePath: '../web/a.txt', content: 'x' }, 'boundary.write'],
  ['insert_edit_into_file', { filePath: 'src/app.ts', code: '// Globex' }, 'leak.name'],
  [
    'multi_replace_string_in_file',
    { replacements: [{ filePath: '../web/README.md', newString: 'x' }] },
    'boundary.write',
  ],
  ['apply_patch', { input: patch('src/a.txt', 'Globex') }, 'leak.name'],
  ['file_search', { query: '../../globex/shop/**' }, 'boundary.read'],
  ['grep_search', { query: 'x', includePattern: 'src/**' }, undefined],
  ['fetch_webpage', { urls: ['https://example.com/Globex'], query: 'x' }, 'leak.name'],
  ['memory', { command: 'create', path: '/memories/a.md', file_text: 'x' }, undefined],
])("judges %s with %j under Claude Code's field names", async (tool, input, rule) =>
  expectVerdict(await throughClaudesLine(tool, input), rule),
);

describe('Copilot CLI', () => {
  it('is given the reason for a payload that cannot be read', async () => {
    const { status, said } = await sendRaw(world, '{', { agent: 'copilot' });
    expect([status, said.permissionDecisionReason]).toEqual([2, expect.stringContaining('not valid JSON')]);
  });

  it('gets masked output', async () => {
    const { said } = await own('bash', { command: 'ls' }, { toolResult: { textResultForLlm: WORLD_SECRETS.acme } });
    expect(said.modifiedResult).toEqual({ resultType: 'success', textResultForLlm: '[secret hidden by ctx]' });
  });

  it("holds a subagent's subagent to the first session's pin, wherever it starts", async () => {
    const [top, child, grandchild] = [randomUUID(), randomUUID(), randomUUID()];
    await send({ sessionId: top, source: 'new' });
    await send({ sessionId: top, agentName: 'task', agentId: child, parentAgentId: top });
    const ids = { sessionId: grandchild, agentId: grandchild, parentAgentId: child, cwd: world.path(WEB) };
    expectVerdict(await own('bash', { command: 'touch a' }, ids), 'boundary.write');
  });

  it("leaves the start of a Gemini CLI session to Gemini's adapter", async () => {
    const fields = {
      session_id: randomUUID(),
      hook_event_name: 'SessionStart',
      source: 'startup',
      transcript_path: '',
    };
    expect(Object.keys((await send(fields, 'gemini')).said)).toEqual(['hookSpecificOutput']);
  });

  it("finds where an MCP server's name ends", () => {
    expect(mcpToolName('team-gx-add-note', '-', ['team', 'team-gx'])).toBe('mcp__team-gx__add-note');
  });
});
