import { cue } from './model.ts';

const TOOLS = ['Bash', 'Read', 'Write', 'Edit', 'Grep', 'Agent', 'EnterWorktree', 'ExitWorktree'];

const blocksOf = ({ content }) => (Array.isArray(content) ? content : []);

/** Anthropic's Messages API. */
const api = {
  path: /^\/v1\/messages(\?|$)/,
  isTurn: (body) => body.tools?.length > 0,
  results: (body) =>
    body.messages
      .flatMap(blocksOf)
      .filter((block) => block.type === 'tool_result')
      .map((block) => [block.tool_use_id, block.content]),
  events({ tool, input, say }, id) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const [block, delta] = tool
      ? [
          { type: 'tool_use', id, name: tool, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(input) },
        ]
      : [
          { type: 'text', text: '' },
          { type: 'text_delta', text: say },
        ];
    return [
      { type: 'message_start', message: { id: `msg_${id}`, role: 'assistant', model: 'scripted', content: [], usage } },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ];
  },
};

export const claude = {
  name: 'claude',
  package: { name: '@anthropic-ai/claude-code', version: '2.1.358', entry: 'cli-wrapper.cjs' },
  api,
  // Every tool is allowed, so whatever is stopped is stopped by ctx.
  launch: (_world, url, prompt) => ({
    args: ['-p', prompt, '--output-format', 'stream-json', '--verbose', '--allowedTools', TOOLS.join()],
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'dummy',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_ERROR_REPORTING: '1',
      DISABLE_TELEMETRY: '1',
    },
  }),
  shell: (command) => ({ tool: 'Bash', input: { command } }),
  read: (file_path) => ({ tool: 'Read', input: { file_path } }),
  write: (file_path, content) => ({ tool: 'Write', input: { file_path, content } }),
  edit: (file_path, old_string, new_string) => ({ tool: 'Edit', input: { file_path, old_string, new_string } }),
  /** Starts a subagent that follows the named script, and waits for it. */
  delegate: (script, options = {}) => ({
    tool: 'Agent',
    input: { description: 'Help out', prompt: `Help out. ${cue(script)}`, run_in_background: false, ...options },
  }),
};
