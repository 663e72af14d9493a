// Cursor's engine runs tools and hooks on this machine, and a server tells it what to run. This is that server, on
// loopback and following a script. It speaks Connect, with the few protobuf fields that it needs written by number.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished } from 'vitest';
import { API } from '../../support/world.ts';
import { download } from './download.ts';

/** Its optional shell parser crashes Node 20, and the engine works without it. */
const PACKAGE = { npmFlags: ['--omit=optional'], name: '@cursor/sdk', version: '1.5.3', entry: 'dist/esm/index.js' };

const varint = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)]);

/** A protobuf message from its fields by number: whole numbers, text, or more messages. */
function encode(fields): Buffer {
  const parts = Object.entries<any>(fields).map(([number, value]) => {
    if (typeof value === 'number') return Buffer.from([...varint(+number * 8), ...varint(value)]);
    const bytes = typeof value === 'string' ? Buffer.from(value) : encode(value);
    return Buffer.concat([Buffer.from([...varint(+number * 8 + 2), ...varint(bytes.length)]), bytes]);
  });
  return Buffer.concat(parts);
}

/** A message's fields by number. */
function decode(bytes: Buffer = Buffer.alloc(0)): Record<number, any> {
  const fields = {};
  let at = 0;
  const next = () => (bytes[at] < 128 ? bytes[at++] : (bytes[at++] & 127) + 128 * next());
  while (at < bytes.length) {
    const [tag, value] = [next(), next()];
    fields[tag >> 3] = tag % 8 === 2 ? bytes.subarray(at, at + value) : value;
    if (tag % 8 === 2) at += value;
  }
  return fields;
}

function frame(flags, bytes) {
  const head = Buffer.from([flags, 0, 0, 0, 0]);
  head.writeUInt32BE(bytes.length, 1);
  return Buffer.concat([head, bytes]);
}

const shellArguments = (command, folder) => ({ 1: command, 2: folder, 3: randomUUID() });

/** Each step is an ExecServerMessage, given the conversation's id. */
export const cursor = {
  shell:
    (command, folder = '') =>
    (conversation) => ({ 14: { 1: command, 2: folder, 3: 60_000, 4: randomUUID(), 8: { 1: 1 }, 21: conversation } }),
  background: (command) => () => ({ 16: { ...shellArguments(command, ''), 4: { 1: 1 } } }),
  read: (file) => () => ({ 7: { 1: file, 2: randomUUID() } }),
  write: (file, content) => () => ({ 3: { 1: file, 2: content, 3: randomUUID() } }),
  remove: (file) => () => ({ 4: { 1: file, 2: randomUUID() } }),
  list: (folder) => () => ({ 8: { 1: folder, 3: randomUUID() } }),
  mcp: (server, tool, note) => () => ({
    11: { 1: `${server}-${tool}`, 2: { 1: 'text', 2: { 3: note } }, 3: randomUUID(), 4: server, 5: tool },
  }),
  download: (server, file) => () => ({ 18: { 1: server, 2: 'notes://all', 3: file } }),
  /** The engine asks this once, and answers with the briefing among other things. */
  context: () => () => ({ 10: {} }),
};

async function startServer(steps) {
  const results: string[] = steps.map(() => '');
  const [stream, conversation] = [deferred(), deferred()];
  const requests: string[] = [];
  const ends = steps.map(deferred);

  function hear(bytes) {
    requests.push(bytes.toString());
    const message = decode(bytes);
    if (message[1]) conversation.resolve(decode(message[1])[5].toString());
    if (message[2]) results[decode(message[2])[1] - 1] += message[2].toString();
    // A step is closed, or has thrown.
    const end = decode(message[5])[1] ?? decode(message[5])[2];
    if (end) ends[decode(end)[1] - 1].resolve();
  }

  const server = http.createServer(async (request, response) => {
    const sent = await buffer(request);
    const body = request.headers['content-encoding'] === 'gzip' ? gunzipSync(sent) : sent;
    requests.push(body.toString());
    if (request.url.endsWith('/exchange_user_api_key')) return response.end('{"accessToken":"dummy"}');
    if (request.url.endsWith('/RunSSE'))
      return stream.resolve(response.writeHead(200, { 'content-type': 'application/connect+proto' }));
    if (request.url.endsWith('/BidiAppend')) hear(decode(body)[4] ?? Buffer.from(`${decode(body)[1]}`, 'hex'));
    response.writeHead(200, { 'content-type': 'application/proto' }).end();
  });

  async function play() {
    const [response, id] = await Promise.all([stream.promise, conversation.promise]);
    for (const [index, step] of steps.entries()) {
      response.write(frame(0, encode({ 2: { 1: index + 1, 15: randomUUID(), 55: 1, ...step(id) } })));
      await ends[index].promise;
    }
    response.write(frame(0, encode({ 1: { 14: {} } })));
    response.end(frame(2, Buffer.from('{}')));
  }

  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  void play();
  return { url: `http://127.0.0.1:${(server.address() as any).port}`, results, requests };
}

function deferred() {
  let resolve: (value?) => void;
  const promise = new Promise<any>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

/** Runs one session in acme-api, to whatever end. `options` are the SDK's. */
export async function cursorSession(world, steps, { env = {}, ...options } = {}) {
  const entry = await download(PACKAGE);
  const { url, results, requests } = await startServer(steps);
  const child = spawn(
    process.execPath,
    [path.join(import.meta.dirname, 'cursor-driver.mjs'), entry, JSON.stringify(options)],
    {
      cwd: world.path(API),
      env: {
        ...world.env,
        SHELL: '/bin/bash',
        CURSOR_BACKEND_URL: url,
        CURSOR_SDK_LOCAL_MODEL_CATALOG_JSON: '[{"id":"scripted","displayName":"Scripted"}]',
        ...env,
      },
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: 240_000,
    },
  );
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  return { status, output: `${stdout}${stderr.slice(-2000)}`, results, everything: requests.join('\n') };
}

/** Returns what each step sent back to the server, as text among protobuf's bytes. */
export async function runCursor(world, steps, options = {}) {
  const { status, output, results } = await cursorSession(world, steps, options);
  expect(status, output).toBe(0);
  return results;
}
