// Times the installed hook line under ctx run, and watches a warm judge's memory: node bench/supervised.mjs [ROUNDS] [CALLS]
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import v8 from 'node:v8';
import vm from 'node:vm';
import { loadSource } from '../scripts/load-source.mjs';
import { CALLS, createWorld, MEGABYTE, percentile, program } from './support.mjs';

const WARM_UP_ROUNDS = 10;
const isInside = process.argv[2] === 'inside';
const [rounds = 100, calls = 100_000] = process.argv.slice(isInside ? 3 : 2).map(Number);

const payloadOf = (cwd, { status, ...call }) =>
  JSON.stringify({ session_id: 'bench', cwd, hook_event_name: 'PreToolUse', ...call });

/** Runs inside the session, and starts the hook line as Claude Code does. */
function timeCalls() {
  const { hooks } = JSON.parse(fs.readFileSync(`${process.env.HOME}/.claude/settings.json`, 'utf8'));
  const empty = `${process.env.TMPDIR}/empty.cjs`;
  fs.writeFileSync(empty, '');
  function time(file, args, input, status = 0) {
    const start = performance.now();
    const result = spawnSync(file, args, { input });
    if (result.status !== status) throw new Error(`exit ${result.status}\n${result.stderr}`);
    return performance.now() - start;
  }
  const rows = Object.entries(CALLS).map(([name, call]) => {
    const times = Array.from({ length: WARM_UP_ROUNDS + rounds }, () => [
      time('/bin/sh', ['-c', hooks.PreToolUse[0].hooks[0].command], payloadOf(process.cwd(), call), call.status),
      time(process.execPath, [empty]),
    ]).slice(WARM_UP_ROUNDS);
    const at = (column, share) =>
      percentile(
        times.map((row) => row[column]),
        share,
      );
    const ratio = (share) => Number((at(0, share) / at(1, share)).toFixed(2));
    return [
      name,
      { 'median ms': Math.round(at(0, 0.5)), 'to empty Node': ratio(0.5), 'p95 to empty Node': ratio(0.95) },
    ];
  });
  console.table(Object.fromEntries(rows));
}

/** The judge's own function, in this process. Each call names another file, so that a cache by path would show. */
async function watchMemory(world, cwd) {
  const { judgeCall } = loadSource('src/hook/supervisor/judge.ts');
  v8.setFlagsFromString('--expose-gc');
  const collect = vm.runInNewContext('gc');
  const rows = {};
  for (let done = 1; done <= calls; done++) {
    const input = Buffer.from(payloadOf(cwd, { tool_name: 'Read', tool_input: { file_path: `src/${done}.ts` } }));
    const call = { args: ['hook'], cwd, env: world.env, parentPid: process.ppid, input };
    const { status, stderr } = await judgeCall(program, { call, since: Date.now() });
    if (status !== 0) throw new Error(stderr);
    if (done % Math.ceil(calls / 5) !== 0) continue;
    collect();
    const { heapUsed, rss } = process.memoryUsage();
    rows[`${done} calls`] = {
      'heap MB': Number((heapUsed / MEGABYTE).toFixed(1)),
      'resident MB': Math.round(rss / MEGABYTE),
    };
  }
  console.table(rows);
}

if (isInside) timeCalls();
else {
  const world = createWorld();
  try {
    const cwd = `${world.home}/clients/acme/api`;
    const ctx = (args, stdio) => execFileSync(process.execPath, [program, ...args], { cwd, env: world.env, stdio });
    ctx(['install', '--yes', '--agent', 'claude'], 'pipe');
    const canFence = spawnSync('bwrap', ['--dev-bind', '/', '/', 'true']).status === 0;
    console.log(`Under ctx run, ${canFence ? 'fenced' : 'with no fence'}, ${rounds} rounds`);
    ctx(
      ['run', ...(canFence ? [] : ['--no-fence']), '--', process.execPath, import.meta.filename, 'inside', `${rounds}`],
      'inherit',
    );
    await watchMemory(world, cwd);
  } finally {
    world.remove();
  }
}
