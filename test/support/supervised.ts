// A shell inside a real `ctx run`, which a test gives one line after another.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import readline from 'node:readline';
import { shellQuote } from '../../src/support/text.ts';
import { API, PROGRAM } from './world.ts';

export const canFence = spawnSync('bwrap', ['--dev-bind', '/', '/', 'true']).status === 0;
export const NEEDS_FENCE = 'needs bubblewrap and user namespaces';

const END = 'end-of-line ';

export async function startSupervised(world, { args = [], cwd = API, env }: any = {}) {
  const child = spawn(process.execPath, [PROGRAM, 'run', ...args, '--', 'sh'], {
    cwd: world.path(cwd),
    env: { ...world.env, ...env },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  // Node would close the shell's input when the supervisor ends, and one test outlives that.
  const { stdin } = child;
  child.stdin = null;
  const ended = once(child, 'exit');
  const lines = readline.createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  /** `output` holds both streams. */
  async function sh(line) {
    stdin.write(`(${line}\n) </dev/null 2>&1; printf '\\n${END}%s\\n' $?\n`);
    const output = [];
    for (let next = await lines.next(); !next.done; next = await lines.next()) {
      if (next.value.startsWith(END))
        return { status: Number(next.value.slice(END.length)), output: output.join('\n').trim() };
      output.push(next.value);
    }
    throw new Error(`The session has ended: ${output.join('\n')}`);
  }
  const payload = (call, fields?) => {
    const [tool_name, tool_input] = typeof call === 'string' ? ['Bash', { command: call }] : call;
    const event = { session_id: 'inside', hook_event_name: 'PreToolUse', cwd: world.path(cwd), tool_name, tool_input };
    return JSON.stringify({ ...event, ...fields });
  };
  const hookLine = () => JSON.parse(world.read('~/.claude/settings.json')).hooks.PreToolUse[0].hooks[0].command;
  /** The shell line that sends one event through the installed hook line. */
  const sending = (call, fields?) => `printf %s ${shellQuote(payload(call, fields))} | ${hookLine()}`;

  await sh('true');
  return {
    child,
    ended,
    sh,
    payload,
    hookLine,
    sending,
    hook: (call, fields?) => sh(sending(call, fields)),
    async end() {
      stdin.on('error', () => {}).end();
      await ended;
    },
  };
}
