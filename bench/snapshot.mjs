// Measures a snapshot of 50 changed files in a repo of 20,000, against git status there: node bench/snapshot.mjs [RUNS]
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const [FILES, CHANGED, PER_FOLDER] = [20_000, 50, 100];
const runs = Number(process.argv[2] ?? 15);
const program = path.resolve(import.meta.dirname, '../dist/ctx.cjs');
const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'snapshot-bench-')));
const repo = `${home}/repo`;
const options = { cwd: repo, env: { HOME: home, PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' } };

const nameOf = (number) => `src/part${Math.floor(number / PER_FOLDER)}/file${number}.ts`;
const changed = Array.from({ length: CHANGED }, (_, each) => nameOf((each * FILES) / CHANGED));
const git = (...args) => execFileSync('git', args, options);

function hook(tool_name, tool_input) {
  const input = JSON.stringify({ session_id: 'bench', tool_name, tool_input });
  const { status, stderr } = spawnSync(process.execPath, [program, 'hook'], { ...options, input });
  if (status !== 0) throw new Error(String(stderr));
}

const cases = {
  status: () => git('status'),
  node: () => spawnSync(process.execPath, ['-e', ''], options),
  'no snapshot': () => hook('Bash', { command: 'touch new.ts' }),
  'git restore src': () => hook('Bash', { command: 'git restore src' }),
  'rm -rf src': () => hook('Bash', { command: 'rm -rf src' }),
  'tar -xf a.tar': () => hook('Bash', { command: 'tar -xf a.tar' }),
  'git pull': () => hook('Bash', { command: 'git pull' }),
  'sed -i': () => hook('Bash', { command: `sed -i s/a/b/ ${changed[0]}` }),
  'clean file': () => hook('Write', { file_path: `${repo}/${nameOf(1)}`, content: 'new' }),
  'changed file': () => hook('Write', { file_path: `${repo}/${changed[0]}`, content: 'new' }),
};

function build() {
  for (let number = 0; number < FILES; number++) {
    fs.mkdirSync(path.dirname(`${repo}/${nameOf(number)}`), { recursive: true });
    fs.writeFileSync(`${repo}/${nameOf(number)}`, `export const value = ${number};\n`.repeat(40));
  }
  git('init', '-q');
  git('add', '.');
  git('-c', 'user.name=Bench', '-c', 'user.email=bench@example.test', '-c', 'gc.auto=0', 'commit', '-qm', 'Start');
}

/** The median of each case. They take turns, and the changed files are new each time, so no content is shared. */
function measure() {
  const times = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
  for (let run = 0; run < runs; run++) {
    for (const [name, action] of Object.entries(cases)) {
      for (const file of changed) fs.appendFileSync(`${repo}/${file}`, `// ${run} ${name}\n`);
      const start = performance.now();
      action();
      times[name].push(performance.now() - start);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, all.sort((a, b) => a - b)[runs >> 1]]));
}

try {
  build();
  const ms = measure();
  const { entries } = JSON.parse(fs.readFileSync(`${home}/.local/state/ctx/snapshots/s1/manifest.json`, 'utf8'));
  if (entries.length !== CHANGED) throw new Error(`the snapshot holds ${entries.length} files`);
  console.log(
    `git status: ${ms.status.toFixed(0)} ms; a hook call with no snapshot: ${ms['no snapshot'].toFixed(0)} ms`,
  );
  for (const name of ['git restore src', 'rm -rf src', 'tar -xf a.tar', 'git pull', 'sed -i']) {
    const cost = ms[name] - ms['no snapshot'];
    const [added, whole] = [cost, ms[name]].map((time) => (time / ms.status).toFixed(2));
    console.log(`${name}: the snapshot adds ${cost.toFixed(0)} ms, ${added} x git status (whole call: ${whole} x)`);
  }
  for (const name of ['clean file', 'changed file'])
    console.log(`a Write over a ${name}: ${(ms[name] / ms.node).toFixed(2)} x an empty Node start`);
} finally {
  fs.rmSync(home, { recursive: true, force: true });
}
