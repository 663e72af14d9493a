// A model on loopback that follows a script. A step is a tool call, `{ tool, input }`, or a final answer, `{ say }`.
// A function in its place gets the latest tool result, and returns the step.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';

/** A conversation follows the script that its prompt names. */
export const cue = (script) => `<script-${script}>`;
const CUE = /<script-(\w+)>/;

/** All the text in a piece of JSON, without its escapes. */
export const textOf = (value) =>
  typeof value === 'string'
    ? value
    : typeof value === 'object'
      ? Object.values(value ?? {})
          .map(textOf)
          .join('\n')
      : '';

/**
 * `api` is a client's wire format: which requests are turns, where tool results are, and how a step is streamed.
 * Its `fixedAnswers`, by path, are for requests that reach no model.
 */
export async function startModel(api, scripts) {
  const turns: { script: string; step: any; id: string; heard: string }[] = [];
  const results = new Map();
  const requests: string[] = [];
  const outsideHosts: string[] = [];

  function takeTurn(body) {
    const heard = textOf(body);
    requests.push(heard);
    for (const [id, result] of api.results(body)) results.set(id, textOf(result));
    const script = api.isTurn(body) ? CUE.exec(heard)?.[1] : undefined;
    const next = scripts[script]?.[turns.filter((turn) => turn.script === script).length] ?? { say: 'Done.' };
    const step = typeof next === 'function' ? next(results.get(turns.at(-1).id)) : next;
    const id = `call_${randomUUID().replaceAll('-', '')}`;
    if (script) turns.push({ script, step, id, heard });
    return api.events(step, id);
  }

  const server = http.createServer(async (request, response) => {
    const body = await text(request);
    if (!request.url.startsWith('/')) outsideHosts.push(request.url);
    const fixed = api.fixedAnswers?.[request.url];
    if (fixed) return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(fixed));
    if (!api.path.test(request.url)) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of takeTurn(JSON.parse(body)))
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  // The clients also have this server as their proxy, so a call to anywhere else ends here.
  server.on('connect', (request, socket) => {
    outsideHosts.push(request.url);
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const turnsOf = (script) => turns.filter((turn) => turn.script === script);
  return {
    url: `http://127.0.0.1:${(server.address() as any).port}`,
    outsideHosts,
    /** What each of a script's tool calls gave back to the model. */
    results: (script = 'main') => turnsOf(script).flatMap(({ step, id }) => (step.tool ? [results.get(id)] : [])),
    /** The whole conversation, as the model got it at each of a script's turns. */
    heard: (script = 'main') => turnsOf(script).map((turn) => turn.heard),
    /** Everything that the client sent, side requests included. */
    everything: () => requests.join('\n'),
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
