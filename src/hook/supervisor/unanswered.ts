import { CLIENTS, DEFAULT_CLIENT } from '../../clients/index.ts';
import { parsePayload } from '../../clients/payload.ts';
import type { Reply } from '../../clients/types.ts';
import { attempt } from '../../support/errors.ts';
import { agentNamedIn } from '../agent/main.ts';
import { renderDenial } from '../denial.ts';
import { createHost } from '../host.ts';
import type { RelayedCall } from './wire.ts';

/** The reply to a call that no judge has seen. Of an agent's events only a tool call is stopped, so it can still finish. */
export function unanswered(
  program: string,
  { args, input }: Pick<RelayedCall, 'args' | 'input'>,
  cause: string,
): Reply {
  const advice = 'start the session again with ctx run';
  if (args[0] !== 'hook')
    return { status: 1, stdout: '', stderr: `ctx stopped this, because ${cause}. The user must ${advice}.\n` };
  const payload = attempt(() => parsePayload(input.toString()));
  const client =
    CLIENTS.find((each) => payload && each.recognises?.(payload)) ??
    CLIENTS.find(({ name }) => name === agentNamedIn(args)) ??
    DEFAULT_CLIENT;
  const event = payload && attempt(() => client.event(payload, createHost(program)));
  if (event && event.type !== 'pre-tool')
    return client.reply({ warning: `ctx: ${cause}, so tool calls are stopped. To go on, ${advice}.` }, event);
  const reason = { title: 'a call that it could not judge', why: `${cause}.`, instead: `ask the user to ${advice}.` };
  return client.reply({ denial: renderDenial([reason]) }, event);
}
