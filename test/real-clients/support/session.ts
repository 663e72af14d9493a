import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, expect, onTestFailed, onTestFinished } from 'vitest';
import { shellQuote } from '../../../src/support/text.ts';
import { judgesEnded } from '../../support/warm-judge.ts';
import { API, useWorld } from '../../support/world.ts';
import { download } from './download.ts';
import { cue, startModel } from './model.ts';

const SESSION_LIMIT_MS = 240_000;

/** Matches a tool result that carries ctx's whole reason, from a rule whose id starts so. */
export const denial = (rule) =>
  expect.stringMatching(new RegExp(`ctx blocked: .*\\(${rule.replace('.', '\\.')}.*Why: .*Instead: `, 's'));

/** A scratch machine that is reset for each test, once the last client's judges have ended. */
export function useFreshWorld() {
  const world = useWorld({ cold: true });
  beforeEach(async () => {
    await judgesEnded(world);
    world.reset();
  });
  afterAll(() => judgesEnded(world));
  return world;
}

/** A scratch machine with a real client, wired afresh by `ctx install` for each test. */
export function useClient(client) {
  const world = useFreshWorld();
  let program;

  /** Starts the client. It and all that it started end with the test. */
  function start(args, { cwd = API, env = {}, proxy, supervised }: any) {
    const own = /\.c?js$/.test(program) ? [process.execPath, program] : [program];
    // ctx run knows a client by its command's name.
    const name = client.agent ?? client.name;
    if (supervised)
      fs.writeFileSync(`${world.top}/bin/${name}`, `#!/bin/sh\nexec ${own.map(shellQuote).join(' ')} "$@"\n`, {
        mode: 0o755,
      });
    const [command, ...before] = supervised ? ['ctx', 'run', '--', name] : own;
    const child = spawn(command, [...before, ...args], {
      cwd: world.path(cwd),
      env: { ...world.env, SHELL: '/bin/bash', HTTP_PROXY: proxy, HTTPS_PROXY: proxy, NO_PROXY: '127.0.0.1', ...env },
      detached: true,
    });
    const end = () => {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
    };
    const timer = setTimeout(end, SESSION_LIMIT_MS);
    child.on('exit', () => clearTimeout(timer));
    onTestFinished(end);
    return child;
  }

  /**
   * Runs one session to its end. `script` is a list of steps, or lists by name with the first under `main`.
   * Options: `cwd` (acme-api by default), `env`, `prompt`, `args` for the client, `mayFail`, and `supervised` for ctx run.
   */
  async function run(script, { prompt = 'Get to work.', args = [], cwd, env, mayFail, supervised }: any = {}) {
    const model = await startModel(client.api, Array.isArray(script) ? { main: script } : script);
    onTestFinished(model.stop);
    const launch = client.launch(world, model.url, `${prompt} ${cue('main')}`, env);
    const child = start([...launch.args, ...args], {
      cwd,
      env: { ...launch.env, ...env },
      proxy: model.url,
      supervised,
    });
    child.stdin.end();
    const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    onTestFailed(() => console.error(`${client.name} printed:\n${stdout.slice(-3000)}\n${stderr.slice(-3000)}`));
    if (!mayFail) expect(status).toBe(0);
    expect(model.outsideHosts).toEqual([]);
    return { ...model, output: stdout + stderr };
  }

  const install = () => world.must(`ctx install --agent ${client.agent ?? client.name} --yes`);

  /** For a client's own commands, which reach no model. */
  async function starter(env = {}) {
    const { url, stop } = await startModel(client.api, {});
    onTestFinished(stop);
    return (args) => start(args, { proxy: url, env });
  }

  /** What a user still does after ctx install, in the home that `env` chooses. */
  async function afterInstall(env = {}) {
    await client.afterInstall?.(world, await starter(env), env);
  }

  beforeAll(async () => {
    program = await download(client.package);
  });
  beforeEach(async () => {
    client.configure?.(world);
    install();
    await afterInstall();
  });
  return { world, run, install, afterInstall, starter };
}
