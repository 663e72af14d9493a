// Replays the 62 hook events of a Claude Code session of 30 tool calls through the installed line, and counts the CPU
// time of every process that they start. Linux only: node bench/session.mjs [ROUNDS] [ANOTHER_CTX_CJS]
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { createWorld, percentile, program, sessionSteps } from './support.mjs';

/** The code caches learn from their first eight runs. */
const WARM_UP_ROUNDS = 8;
/** About what the client takes between two events, if its model answers at once. */
const PAUSE_MS = 50;
const TICK_MS = 10;

/** Of a process's children that have ended. */
const endedMs = (pid) => timesOf(pid).slice(2).reduce(sum);
const sum = (a, b) => a + b;
const timesOf = (pid) =>
  fs
    .readFileSync(`/proc/${pid}/stat`, 'utf8')
    .replace(/^.*\) /s, '')
    .split(' ')
    .slice(11, 15)
    .map((ticks) => ticks * TICK_MS);

/** Of a process, and of all that it has started. */
function treeMs(pid) {
  const children = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  return [...timesOf(pid), ...children.map(treeMs)].reduce(sum);
}

/** This process is the client. Its tools only do what a later event can tell. */
async function replay() {
  const { hooks } = JSON.parse(fs.readFileSync(`${process.env.HOME}/.claude/settings.json`, 'utf8'));
  const [cwd, session_id] = [process.cwd(), `bench-${process.pid}`];
  const env = { ...process.env, CLAUDE_PROJECT_DIR: cwd, CLAUDE_ENV_FILE: `${process.env.TMPDIR}/${session_id}.sh` };
  async function send(hook_event_name, fields, status = 0) {
    await delay(PAUSE_MS);
    const input = JSON.stringify({ session_id, cwd, hook_event_name, ...fields });
    const result = spawnSync('/bin/sh', ['-c', hooks[hook_event_name][0].hooks[0].command], { input, env });
    if (result.status !== status) throw new Error(`${input}: exit ${result.status}\n${result.stderr}`);
  }
  await send('SessionStart', { source: 'startup' });
  await send('UserPromptSubmit', { prompt: 'Retry on timeout.' });
  for (const { status, ...call } of sessionSteps(cwd)) {
    await send('PreToolUse', call, status);
    if (status) continue;
    const { file_path, content, new_string } = call.tool_input;
    if (content ?? new_string) fs.writeFileSync(file_path, `${content ?? new_string} // ${session_id}\n`);
    await send('PostToolUse', { ...call, tool_response: { stdout: 'export const retries = 1;\n'.repeat(40) } });
  }
  await send('Stop');
  await send('SessionEnd', { reason: 'other' });
  const server = `${process.env.HOME}/.local/state/ctx/judges/${process.pid}/pid`;
  const judges = fs.existsSync(server) ? treeMs(Number(fs.readFileSync(server, 'utf8'))) : 0;
  console.log(JSON.stringify({ calls: endedMs('self'), judges }));
}

function sessionTimer(world, ctx) {
  const options = { cwd: `${world.home}/clients/acme/api`, env: world.env };
  execFileSync(process.execPath, [ctx, 'install', '--yes', '--agent', 'claude'], options);
  return () => JSON.parse(execFileSync(process.execPath, [import.meta.filename, 'inside'], options));
}

function emptyNodeMs(world) {
  fs.writeFileSync(`${world.top}/empty.cjs`, '');
  const [before, runs] = [endedMs('self'), 20];
  for (let run = 0; run < runs; run++) execFileSync(process.execPath, [`${world.top}/empty.cjs`], { env: world.env });
  return (endedMs('self') - before) / runs;
}

if (process.argv[2] === 'inside') await replay();
else {
  const rounds = Number(process.argv[2] ?? 7);
  const programs = [program, ...process.argv.slice(3, 4).map((each) => path.resolve(each))];
  const worlds = programs.map((each) => createWorld(each));
  try {
    const [own, other] = programs.map((each, at) => sessionTimer(worlds[at], each));
    for (let round = 0; round < WARM_UP_ROUNDS; round++) own();
    other?.();
    const rows = Array.from({ length: rounds }, () => {
      const [{ calls, judges }, node, theirs] = [own(), emptyNodeMs(worlds[0]), other?.()];
      return {
        'hook lines, ms': calls,
        'server and judges, ms': judges,
        'in empty Nodes': (calls + judges) / node,
        ...(theirs && { 'to the other ctx': (calls + judges) / (theirs.calls + theirs.judges) }),
      };
    });
    const median = (key) =>
      Number(
        percentile(
          rows.map((row) => row[key]),
          0.5,
        ).toFixed(2),
      );
    console.table({ session: Object.fromEntries(Object.keys(rows[0]).map((key) => [key, median(key)])) });
  } finally {
    for (const world of worlds) world.remove();
  }
}
