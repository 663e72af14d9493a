import { claude } from './claude/settings.ts';
import type { Client } from './client.ts';
import { codex } from './codex/settings.ts';
import { cursor } from './cursor/settings.ts';
import { gemini } from './gemini/settings.ts';

export const CLIENTS: readonly Client[] = [claude, codex, gemini, cursor];
