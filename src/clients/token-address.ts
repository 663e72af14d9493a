import { attempt } from '../support/errors.ts';
import { fieldsOf } from '../support/fields.ts';
import { firstText, textOf } from './payload.ts';

/** Where a token of ChatGPT's sign-in has its address. */
export const PROFILE_CLAIM = 'https://api.openai.com/profile';

/** The address is in the open part of a token. Nothing else of the token is kept. */
export function addressIn(token: unknown): string | undefined {
  const [, body = ''] = textOf(token)?.split('.') ?? [];
  const claims = fieldsOf(attempt(() => JSON.parse(Buffer.from(body, 'base64url').toString())));
  return firstText(claims, 'email') ?? firstText(fieldsOf(claims[PROFILE_CLAIM]), 'email');
}
