// The agents' sessions for one context, with login and fence.
import { CLIENTS } from '../../clients/index.ts';
import { isProbe } from '../../install/doctor/probe.ts';
import { contextsOfLogin } from '../../registry/logins.ts';
import type { Context } from '../../registry/types.ts';
import { listPins } from '../../state/pins.ts';
import { readSittings, SITTING_MS, type Sitting } from '../../state/sittings.ts';
import { groupBy, keyBy } from '../../support/groups.ts';
import type { Workspace } from '../command.ts';
import { shortId } from '../status/sessions.ts';
import type { Activity, Period } from './activity.ts';
import type { Discretion } from './discretion.ts';

export interface ReportedLogin {
  /** `own` is the client's alone. `other` is not the client's, or serves other work too. `unknown` could not be read. */
  kind: 'own' | 'other' | 'unknown';
  name: string | null;
}

export interface ReportedSession {
  /** The start of its id. */
  id: string;
  agent: string;
  repos: string[];
  /** ISO 8601, as is `to`. */
  from: string;
  to: string;
  /** Empty if the log is too old to say. */
  logins: ReportedLogin[];
  /** `part`: only some of the time. Null if the log is too old to say. */
  fence: 'bubblewrap' | 'agent' | 'part' | 'none' | null;
}

const distinct = <T>(items: readonly T[]): T[] => [...keyBy(items, JSON.stringify).values()];

function fenceOf(sittings: readonly Sitting[]): ReportedSession['fence'] {
  const fenced = sittings.filter(({ fence }) => fence);
  if (fenced.length === 0) return sittings.length ? 'none' : null;
  if (fenced.length < sittings.length) return 'part';
  return fenced[0]?.fence === 'bubblewrap' ? 'bubblewrap' : 'agent';
}

/** By the session's whole id, the earliest first. */
export function sessionsOf(
  { host, registry, owners }: Workspace,
  context: Context,
  { seen }: Activity,
  { since, until }: Period,
  { vet, repoTitle }: Discretion,
): Map<string, ReportedSession> {
  const isOwn = (name: string | undefined): boolean => owners.contextNamed(name)?.name === context.name;
  const recorded: Sitting[] = [];
  for (const sitting of readSittings(host)) {
    const at = Date.parse(sitting.at);
    if (at >= since - SITTING_MS && at < until && isOwn(sitting.context)) recorded.push(sitting);
  }
  const sittings = groupBy(recorded, ({ session }) => session);
  // A session that only reads leaves nothing in the log. Its pin may have been moved here since it started.
  const sightings = [
    ...recorded.map(({ at, session, agent, repo }) => ({ at: Date.parse(at), session, via: agent, repo })),
    ...[...seen].flatMap(([session, ends]) => ends.map((end) => ({ ...end, session }))),
    ...listPins(host)
      .filter(({ scope }) => isOwn(scope.context))
      .map(({ session, agent, scope, lastSeen }) => ({
        at: lastSeen.getTime(),
        session,
        via: agent,
        repo: scope.repo,
      })),
  ].filter((each) => each.at >= since && each.at < until && !isProbe(each));

  function loginOf({ agent, login, forge }: Sitting): ReportedLogin {
    if (!login) return { kind: 'unknown', name: null };
    const account = { name: login, forge: forge ? { name: forge as keyof Context['accounts'] } : undefined };
    const [holder, rival] = contextsOfLogin(registry, agent, account);
    return holder === context && !rival ? { kind: 'own', name: vet(login) } : { kind: 'other', name: null };
  }

  const sessions = groupBy(
    sightings.sort((a, b) => a.at - b.at),
    ({ session }) => session,
  );
  const alike = groupBy(
    [...sessions.keys()].map((id) => ({ id })),
    ({ id }) => shortId(id, []),
  );
  return new Map(
    [...sessions].map(([id, times], index) => [
      id,
      {
        id: vet(id) ? shortId(id, alike.get(shortId(id, [])) ?? []) : `session ${index + 1}`,
        agent: CLIENTS.find(({ name }) => times.some(({ via }) => via === name))?.title ?? 'An agent',
        repos: distinct(times.flatMap(({ repo }) => repoTitle(repo) ?? [])),
        from: new Date(times[0]?.at ?? since).toISOString(),
        to: new Date(times.at(-1)?.at ?? since).toISOString(),
        logins: distinct((sittings.get(id) ?? []).map(loginOf)),
        fence: fenceOf(sittings.get(id) ?? []),
      },
    ]),
  );
}
