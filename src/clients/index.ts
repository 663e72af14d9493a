import { CtxError } from '../support/errors.ts';
import { claude } from './claude/events.ts';
import { codex } from './codex/events.ts';
import { cursor } from './cursor/events.ts';
import { gemini } from './gemini/events.ts';
import type { Adapter, Fields } from './types.ts';

const ADAPTERS: readonly Adapter[] = [claude, codex, gemini, cursor];

export function adapterNamed(name: string): Adapter {
  const adapter = ADAPTERS.find((each) => each.name === name);
  if (!adapter) throw new CtxError(`--agent must be one of ${ADAPTERS.map((each) => each.name).join(', ')}`);
  return adapter;
}

/** A client may run a hook line that was written for another. Its payload then counts for more than the line. */
export const senderOf = (payload: Fields): Adapter | undefined => ADAPTERS.find((each) => each.recognises(payload));
