// Beside a prompt, the other events at which a context's text would reach the wrong account.
import type { AgentEvent, Answer } from '../../clients/types.ts';
import type { AgentAccount } from '../../registry/logins.ts';
import type { Situation } from '../../session/situation.ts';
import type { WorkScope } from '../../state/pins.ts';
import { loginConcern, signInFor } from './prompt-checks/login.ts';
import { refuse } from './refuse.ts';

export function refuseWrongLogin(situation: Situation, event: AgentEvent, action: string): Answer {
  const { finding } = loginConcern(situation, event);
  return finding ? refuse(situation, event, { findings: [finding], action, subject: '' }) : {};
}

export function accountInUse(situation: Situation, event: AgentEvent): AgentAccount | undefined {
  const context = situation.owners.contextNamed(situation.actor.scope.context);
  return context && signInFor(situation, context, event).account;
}

export const mayServe = (situation: Situation, event: AgentEvent): boolean => !loginConcern(situation, event).finding;

/** A session that started nowhere in particular must not take up a context that its login may not serve. */
export function beforeFirstTouch(situation: Situation, event: AgentEvent, scope: WorkScope): Answer {
  const { finding } = loginConcern({ ...situation, actor: { ...situation.actor, scope } }, event);
  if (!finding) return {};
  const forModel = {
    ...finding,
    why: "this call would begin work for a context that the session's login or agent home may not serve.",
    instead: 'ask the user to start a new session in that repo.',
    detail: `Here ${finding.why} Instead: ${finding.instead}`,
  };
  return refuse(situation, event, { findings: [forModel], action: 'a first touch', subject: scope.context ?? '' });
}
