// Secrets that the command line does not spell out, because the shell fills them in.
import { lineageOf } from '../../../core/effects/commands.ts';
import type { EffectOf } from '../../../core/effects/index.ts';
import { ENVIRONMENT, hasSecret, isKnown, LOADED, SECRET } from '../../../core/unknown.ts';
import { maySignInTo } from '../../../scan/tokens/issuers.ts';
import type { BaseFacts } from '../../base-facts.ts';
import type { Audiences } from './audience.ts';

/** `stranger` is a token that signs in to another service than the one that gets it. */
export type FilledSecret = 'environment' | 'secret' | 'stranger';

/** A field of a form or of JSON that is named for a credential, and holds nothing else. */
const CREDENTIAL_FIELD = new RegExp(
  String.raw`(?<=^|[&\n{,?])\s{0,80}"?[\w.[\]-]{0,40}(?:token|secret|pass|pwd|key|auth|jwt|credential|value)[\w\]]{0,20}"?\s?(?::?=|:)\s?"?${SECRET}(?=["&\n,}]|$)`,
  'gi',
);

export function filledSecretIn(
  { to, text, signsIn, hasFields, by }: EffectOf<'send'>,
  facts: BaseFacts,
  audiences: () => Audiences,
): FilledSecret | undefined {
  // A request's reader takes a loaded value for a read of its file.
  const isLoaded = text.includes(LOADED) && (to.type === 'program' || to.type === 'repository');
  if (!(hasSecret(text) || isLoaded) || !audiences().of(to)) return undefined;
  if (to.type === 'program' && signsIn) return undefined;
  // A server of the context's own may be piped its settings.
  if (to.type === 'host' && to.alias !== undefined && !signsIn && audiences().isOwn(to)) return undefined;
  if (text.includes(ENVIRONMENT)) return 'environment';
  const isInText = (): boolean => hasSecret(text.replace(CREDENTIAL_FIELD, ''));
  if (to.type !== 'host') return !hasFields || isInText() ? 'secret' : undefined;
  // What goes over ssh is read by a program there.
  if (to.alias !== undefined) return undefined;
  if (!signsIn && isInText()) return 'secret';
  if (!isKnown(to.host) || audiences().isOwnHost(to.host)) return undefined;
  const values = [...lineageOf(by)].flatMap(({ variables = [] }) => variables.map((name) => facts.env[name] ?? ''));
  const found = facts.scanner().scan(values.join('\n'), { audience: {}, form: 'message' });
  return found.some(({ kind, label }) => kind === 'token' && !maySignInTo(to.host, label)) ? 'stranger' : undefined;
}
