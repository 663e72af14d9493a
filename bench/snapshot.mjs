// Measures snapshots and checkpoints of 50 changed files in a repo of 20,000, against git status there.
// This process is the client. It calls the installed hook line, and then ctx with no judge running.
// node bench/snapshot.mjs [RUNS]
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const [FILES, CHANGED, PER_FOLDER, REPEATS] = [20_000, 50, 100, 1000];
const runs = Number(process.argv[2] ?? 15);
const program = path.resolve(import.meta.dirname, '../dist/ctx.cjs');
const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'snapshot-bench-')));
const [repo, small, state] = [`${home}/repo`, `${home}/small`, `${home}/.local/state/ctx`];
const options = { cwd: repo, env: { HOME: home, PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' } };

const nameOf = (number) => `src/part${Math.floor(number / PER_FOLDER)}/file${number}.ts`;
const changed = Array.from({ length: CHANGED }, (_, each) => nameOf((each * FILES) / CHANGED));
const git = (...args) => execFileSync('git', args, options);

const ctx = (...args) => execFileSync(process.execPath, [program, ...args], options);
let hook;

/** A call's two events. No command is run. */
function call(tool_name, tool_input, cwd = repo) {
  for (const hook_event_name of ['PreToolUse', 'PostToolUse']) {
    const input = JSON.stringify({ session_id: path.basename(cwd), cwd, hook_event_name, tool_name, tool_input });
    const { status, stderr } = spawnSync(hook[0], hook.slice(1), { ...options, cwd, input });
    if (status !== 0) throw new Error(String(stderr));
  }
}

const edit = (cwd) => () => call('Edit', { file_path: `${cwd}/${changed[0]}`, old_string: 'a', new_string: 'b' }, cwd);
const bash = (command) => () => call('Bash', { command });
const change = (files) => () => {
  for (const file of files) fs.appendFileSync(`${repo}/${file}`, `// ${performance.now()}\n`);
};

/** Each is what happens before it, and what is timed. */
const cases = {
  status: [() => {}, () => git('status')],
  'a read-only line': [() => {}, bash('ls src')],
  'a program, after 50 files have changed': [change(changed), bash('checker src')],
  'a program, after one file has changed': [change(changed.slice(0, 1)), bash('checker src')],
  'a program, over unchanged work': [() => {}, bash('checker src')],
  'git restore src': [change(changed), bash('git restore src')],
  'an edit': [() => {}, edit(repo)],
  'an edit in a repo of one file': [() => {}, edit(small)],
};

function build() {
  for (let number = 0; number < FILES; number++) {
    fs.mkdirSync(path.dirname(`${repo}/${nameOf(number)}`), { recursive: true });
    fs.writeFileSync(`${repo}/${nameOf(number)}`, `export const value = ${number};\n`.repeat(40));
  }
  git('init', '-q');
  git('add', '.');
  git('-c', 'user.name=Bench', '-c', 'user.email=bench@example.test', '-c', 'gc.auto=0', 'commit', '-qm', 'Start');
  change(changed)();
  git('init', '-q', small);
  fs.cpSync(`${repo}/${changed[0]}`, `${small}/${changed[0]}`);
  ctx('add', repo, '--context', 'bench');
  ctx('add', small, '--context', 'bench');
  ctx('install', '--yes', '--agent', 'claude');
}

/** The median of each case. They take turns. */
function measure() {
  const times = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
  for (let run = 0; run < runs; run++) {
    for (const [name, [prepare, action]] of Object.entries(cases)) {
      prepare();
      const start = performance.now();
      action();
      times[name].push(performance.now() - start);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, all.sort((a, b) => a - b)[runs >> 1]]));
}

const storedBytes = () =>
  ['checkpoints', 'snapshots']
    .flatMap((name) =>
      fs.readdirSync(`${state}/${name}`, { recursive: true }).map((file) => `${state}/${name}/${file}`),
    )
    .map((file) => fs.statSync(file))
    .reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);

try {
  build();
  const { hooks } = JSON.parse(fs.readFileSync(`${home}/.claude/settings.json`, 'utf8'));
  const ways = {
    Cold: [process.execPath, program, 'hook'],
    Installed: ['/bin/sh', '-c', hooks.PreToolUse[0].hooks[0].command],
  };
  for (const [way, line] of Object.entries(ways)) {
    hook = line;
    const { status, 'a read-only line': plain, 'an edit in a repo of one file': plainEdit, ...others } = measure();
    console.log(
      `${way}. git status: ${status.toFixed(0)} ms; both hook calls of a read-only line: ${plain.toFixed(0)} ms`,
    );
    for (const [name, ms] of Object.entries(others)) {
      const added = ms - (name === 'an edit' ? plainEdit : plain);
      console.log(`  ${name}: adds ${added.toFixed(0)} ms, ${(added / status).toFixed(2)} x git status`);
    }
  }
  bash('checker src')();
  const before = storedBytes();
  const repeats = process.argv[2] ? runs : REPEATS;
  for (let run = 0; run < repeats; run++) bash('checker src')();
  console.log(`${repeats} runs over unchanged work add ${storedBytes() - before} bytes to the store`);
} finally {
  fs.rmSync(home, { recursive: true, force: true });
}
