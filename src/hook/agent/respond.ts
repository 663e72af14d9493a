import type { Client } from '../../clients/client.ts';
import { CLIENTS, clientNamed, DEFAULT_CLIENT } from '../../clients/index.ts';
import { parsePayload } from '../../clients/payload.ts';
import { paragraphs } from '../../clients/reply.ts';
import type { AgentEvent, Answer, Reply } from '../../clients/types.ts';
import { loadRegistry } from '../../guards/registry.ts';
import { createOwners } from '../../registry/owner.ts';
import { actorOf } from '../../session/pinning.ts';
import { noteAddedFolders } from '../../session/siblings.ts';
import type { Situation } from '../../session/situation.ts';
import { runOf } from '../../state/runs.ts';
import { setDeadline, withinDeadline } from '../../support/deadline.ts';
import { attempt } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';
import { requireSupportedSystem } from '../../support/system.ts';
import { compareAt } from '../checkpoints/schedule.ts';
import { answerFailure, registryWarning } from './failure.ts';
import { importInCompaction } from './imports.ts';
import { afterTool } from './post-tool.ts';
import { beforeTool } from './pre-tool.ts';
import { onPrompt } from './prompt.ts';
import { onSessionEnd, onSessionStart } from './session-start.ts';
import { onSettingsChange } from './settings-change.ts';
import { noteSitting } from './sitting.ts';
import { onStop } from './stop.ts';
import { onSubagentStart, onSubagentStop } from './subagent.ts';
import { withoutPrefix, withVariables } from './variables.ts';
import { refuseWrongLogin } from './wrong-login.ts';

function situationOf(processHost: Host, event: AgentEvent): Situation {
  const loaded = loadRegistry(processHost);
  const env = event.hiddenVariables ? { ...processHost.env, ...event.hiddenVariables } : processHost.env;
  const host = { ...processHost, env, cwd: event.cwd, gitSettings: new Map() };
  const owners = createOwners(host, loaded.registry);
  const actor = actorOf(host, loaded.registry, owners, event);
  // Under ctx run, git's hooks are judged outside any sandbox.
  const sandboxesCommands = (): boolean => !runOf(host) && clientNamed(event.agent).sandboxesCommands?.(host) === true;
  return { host, loaded, owners, actor, cannotMask: event.cannotMask, sandboxesCommands };
}

function noteDown(situation: Situation, event: AgentEvent): void {
  const { addedFolders, launchDir } = event;
  attempt(() => noteSitting(situation, event));
  if (addedFolders) attempt(() => noteAddedFolders(situation, addedFolders, launchDir));
}

function answerTo(event: AgentEvent, situation: Situation): Answer | Promise<Answer> {
  switch (event.type) {
    case 'pre-tool':
      return beforeTool(situation, event);
    case 'post-tool':
      return afterTool(situation, withoutPrefix(situation, event));
    case 'session-start':
      return onSessionStart(situation, event);
    case 'session-end':
      return onSessionEnd(situation);
    case 'prompt':
      return onPrompt(situation, event);
    case 'compaction': {
      const answer = refuseWrongLogin(situation, event, 'a compaction');
      return answer.denial ? answer : importInCompaction(situation, event);
    }
    case 'stop':
      return onStop(situation);
    case 'subagent-start':
      return onSubagentStart(situation);
    case 'subagent-stop':
      return onSubagentStop(situation, event);
    case 'settings-change':
      return onSettingsChange(situation, event);
    case 'other':
      return {};
  }
}

/** Answers one event of an agent client. It never throws. */
export async function respond(host: Host, agent: string, input: () => string): Promise<Reply> {
  let client: Client = DEFAULT_CLIENT;
  let event: AgentEvent | undefined;
  let situation: Situation | undefined;
  try {
    // Only a repo's own `verify` or `format` command is waited for, and each has a time limit of its own.
    const { trouble, loss, pending, variables } = withinDeadline(() => {
      client = clientNamed(agent);
      const payload = parsePayload(input());
      // A client may run a hook line that was written for another, so the payload counts for more than the line.
      client = CLIENTS.find((each) => each.recognises?.(payload)) ?? client;
      event = client.event(payload, host);
      requireSupportedSystem();
      situation = situationOf(host, event);
      noteDown(situation, event);
      const { loaded } = situation;
      const trouble = loaded.status === 'valid' ? undefined : registryWarning(loaded, event);
      const [judged, variables] = withVariables(situation, event);
      return { trouble, variables, loss: compareAt(situation, event), pending: answerTo(event, judged) };
    });
    const decided = await pending;
    const answer = decided.denial ? decided : { ...variables, ...decided };
    // Only these events carry anything to the model.
    const context = /tool|prompt/.test(event?.type ?? '') ? paragraphs(loss, answer.context) : answer.context;
    return client.reply({ ...answer, context, warning: paragraphs(trouble, loss, answer.warning) }, event);
  } catch (error) {
    return client.reply(answerFailure(error, { host, agent: client.name, event, situation }), event);
  } finally {
    setDeadline(undefined);
  }
}
