import { CtxError } from '../support/errors.ts';
import { claude } from './claude/index.ts';
import type { Client } from './client.ts';
import { codex } from './codex/index.ts';
import { copilot } from './copilot/index.ts';
import { cursor } from './cursor/index.ts';
import { gemini } from './gemini/index.ts';
import { opencode } from './opencode/index.ts';

/** Every other list of agent clients is derived from this one. */
export const CLIENTS: readonly Client[] = [claude, codex, gemini, cursor, copilot, opencode];

/** The client that is meant where none is named. Check, demo and replay use its tools and transcripts. */
export const DEFAULT_CLIENT = claude;

export const clientNames = (): string[] => CLIENTS.map(({ name }) => name);

export function clientNamed(name: string): Client {
  const client = CLIENTS.find((each) => each.name === name);
  if (!client) throw new CtxError(`--agent must be one of ${clientNames().join(', ')}`);
  return client;
}
