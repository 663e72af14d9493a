// Measures the scanner in a scratch home: node bench/scan.mjs [throughput|lines|unrelated|audit]...
// or on the history of any repo, of which it prints no finding: node bench/scan.mjs history REPO...
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { loadSource, root } from '../scripts/load-source.mjs';
import { createWorld, MEGABYTE, percentile, program, registerClients } from './support.mjs';

const modules = fs.realpathSync(path.join(root, 'node_modules'));
/** What tools keep there, such as vitest's cache, differs from run to run. */
const packages = fs.readdirSync(modules).filter((name) => !name.startsWith('.'));
const scanModules = ['names/find', 'names/name-index', 'tokens/find', 'scanner', 'values/find', 'values/value-index'];
const source = loadSource(
  ...['src/cli/demo/world.ts', 'src/hook/host.ts', 'src/guards/registry.ts'],
  ...scanModules.map((name) => `src/scan/${name}.ts`),
);
const world = createWorld();

function detectors() {
  const host = source.createHost(program, world.env, world.home);
  const loaded = source.loadRegistry(host);
  const [names, values] = [source.loadNameIndex(host, loaded), new source.ValueIndex(host, loaded)];
  const options = { audience: {}, form: 'file' };
  return {
    'names and known values': (text) => [source.findNames(names, text, options), source.findKnownValues(values, text)],
    tokens: (text) => source.findTokens(text, options),
  };
}

async function cpuSeconds(action) {
  const before = process.cpuUsage();
  await action();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

function sampleTexts(megabytes) {
  const texts = [];
  let size = 0;
  for (const name of fs.readdirSync(modules, { recursive: true }).sort()) {
    if (size > megabytes * MEGABYTE) break;
    if (name.startsWith('.')) continue;
    if (!/\.(md|[cm]?[jt]s|json)$/.test(name) || !fs.statSync(path.join(modules, name)).isFile()) continue;
    texts.push(fs.readFileSync(path.join(modules, name), 'utf8'));
    size += texts.at(-1).length;
  }
  return { texts, size };
}

/** Runs ctx and returns its JSON report with the process's peak memory. */
function runCtx(args) {
  const probe = `${world.top}/peak.cjs`;
  fs.writeFileSync(probe, "process.on('exit', () => console.error(process.resourceUsage().maxRSS));");
  const options = { env: world.env, cwd: world.home, encoding: 'utf8', maxBuffer: 2 ** 28 };
  // Linux would count this process's memory in the peak of its own child, so a shell stands between.
  const argv = ['-c', '"$@"; exit', 'sh', process.execPath, '-r', probe, program, ...args, '--json'];
  const { stdout, stderr } = spawnSync('sh', argv, options);
  return { report: JSON.parse(stdout), peak: Math.round(Number(stderr.trim().split('\n').at(-1)) / 1024) };
}

/** The CPU seconds of a command and its child processes. Its output is dropped. */
function cpuOf(argv, cwd) {
  const script = `TIMEFORMAT='%3U %3S'; time "$@" >/dev/null`;
  const options = { env: world.env, cwd, encoding: 'utf8' };
  const { status, stderr } = spawnSync('bash', ['--norc', '-c', script, 'bash', ...argv], options);
  // ctx also exits with 1 for a finding, but then says nothing here.
  if (!/^[\d.]+ [\d.]+\n$/.test(stderr) || status > 1) throw new Error(`${argv.join(' ')}: exit ${status}\n${stderr}`);
  return stderr.split(' ').reduce((sum, seconds) => sum + Number(seconds), 0);
}

function history(repo) {
  registerClients(world, 50);
  const clone = fs.mkdtempSync(`${world.top}/history-`);
  const git = (...args) => execFileSync('git', args, { cwd: clone, env: world.env, encoding: 'utf8' }).trim();
  git('clone', '--quiet', path.resolve(repo), '.');
  const rounds = Array.from({ length: 3 }, () => ({
    scan: cpuOf(['ctx', 'scan', '--public', '--range', 'HEAD'], clone),
    log: cpuOf(['git', 'log', '-p'], clone),
  }));
  const median = (pick) => percentile(rounds.map(pick), 0.5).toFixed(2);
  const times = `ctx scan ${median(({ scan }) => scan)} s of CPU, git log -p ${median(({ log }) => log)} s`;
  const ratio = median(({ scan, log }) => scan / log);
  console.log(`${repo}, ${git('rev-list', '--count', 'HEAD')} commits: ${times}, ${ratio} times (target 3)`);
}

const benchmarks = {
  async throughput() {
    registerClients(world, 50);
    const { texts, size } = sampleTexts(30);
    for (const [name, detect] of Object.entries(detectors())) {
      const pass = async () => {
        for (const text of texts) await detect(text);
      };
      const seconds = Math.min(await cpuSeconds(pass), await cpuSeconds(pass), await cpuSeconds(pass));
      console.log(`${name}, 500 terms: ${(size / MEGABYTE / seconds).toFixed(0)} MB/s`);
    }
  },

  async lines() {
    registerClients(world, 50);
    const host = source.createHost(program, world.env, world.home);
    const scanner = source.createScanner(host, source.loadRegistry(host));
    const options = { audience: {}, form: 'file', personalData: true };
    const code = sampleTexts(1).texts.join(' ').replaceAll('\n', ' ').slice(0, MEGABYTE);
    const units = {
      code,
      base64: source.madeUp('data', 80),
      digests: `"${source.madeUp('digest', 40)}", `,
      Korean: '로직을 반영한 ',
      'one letter': 'a',
      digits: '41',
      spaces: ' ',
    };
    const nearMisses = ['globe ', 'token=', 'key=', 'eyJ', 'a://b:c@', '%41', 'sk-ant-', '-----BEGIN PRIVATE KEY-----'];
    for (const [name, unit] of [...Object.entries(units), ...nearMisses.map((each) => [each, each])]) {
      const times = [];
      for (const megabytes of [1, 10]) {
        const line = unit.repeat((megabytes * MEGABYTE) / Buffer.byteLength(unit) + 1);
        times.push(await cpuSeconds(() => scanner.scan(line, options)));
      }
      console.log(`one line of ${name}: 1 MB ${times[0].toFixed(2)} s, 10 MB ${times[1].toFixed(2)} s`);
    }
  },

  unrelated() {
    registerClients(world, 50);
    const folders = packages.map((name) => path.join(modules, name));
    const { findings, scanned, skipped } = runCtx(['scan', '--public', ...folders]).report;
    console.log(`node_modules: ${scanned.files} files scanned, ${skipped.length} skipped`);
    for (const kind of ['name', 'known-value', 'token']) {
      const places = findings.filter((each) => each.kind === kind).map((each) => `\n  ${each.path}:${each.line}`);
      console.log(`${kind} findings: ${places.length}${places.slice(0, 20).join('')}`);
    }
  },

  audit() {
    registerClients(world, 50);
    const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
    const lines = sampleTexts(2)
      .texts.join('\n')
      .split('\n')
      .map((line) => line.slice(0, 200));
    const commits = Array.from({ length: 10_000 }, (_, number) => {
      const content = lines.slice(number, number + 400).join('\n');
      const header = `commit refs/heads/long\ncommitter Dana Kim <dana@home.test> ${1e9 + number} +0000\n`;
      return `${header}${data(`Change ${number}`)}M 644 inline src/${number % 100}.js\n${data(content)}`;
    });
    const cwd = `${world.home}/oss/queue`;
    execFileSync('git', ['fast-import', '--quiet'], { cwd, env: world.env, input: commits.join('') });
    const started = performance.now();
    const { report, peak } = runCtx(['audit', 'queue']);
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    console.log(`audit of ${report.repos[0].scanned.commits} commits: ${seconds} s, ${peak} MB at the peak`);
  },
};

try {
  const chosen = process.argv.slice(2);
  if (chosen[0] === 'history') {
    if (chosen.length === 1) throw new Error('Name a repo: node bench/scan.mjs history REPO...');
    for (const repo of chosen.slice(1)) history(repo);
  } else for (const name of chosen.length ? chosen : Object.keys(benchmarks)) await benchmarks[name]();
} finally {
  world.remove();
}
