// What a tool call or a git command would do. Rules judge these, never the spelling.
import type { CommandEffect } from './commands.ts';
import type { DeployEffect } from './deploy.ts';
import type { FileEffect } from './files.ts';
import type { GitEffect } from './git.ts';
import type { HistoryEffect } from './history.ts';
import type { LossEffect, StashEffect, UnseenChangeEffect } from './loss.ts';
import type { Origin } from './origin.ts';
import type { OutgoingEffect } from './outgoing.ts';

/** A tool that ctx knows only by its name and arguments, such as an MCP server's. */
export interface ToolEffect {
  kind: 'tool';
  name: string;
  input: Record<string, unknown>;
}

export type Effect = (
  | FileEffect
  | CommandEffect
  | ToolEffect
  | GitEffect
  | HistoryEffect
  | LossEffect
  | StashEffect
  | UnseenChangeEffect
  | OutgoingEffect
  | DeployEffect
) & {
  /** A few words for the log and `ctx check`, where the kind and path would not say enough. */
  summary?: string;
  /** It changes nothing, so it is not worth a line in the log. */
  readOnly?: boolean;
  origin?: Origin;
};

export type EffectKind = Effect['kind'];
export type EffectOf<K extends EffectKind> = Extract<Effect, { kind: K }>;

export const isChange = (effect: Effect): boolean => !effect.readOnly && !['read', 'run', 'tool'].includes(effect.kind);

/** The path that an effect is about, which decides whose settings apply. */
export function pathOf(effect: Effect): string | undefined {
  if ('path' in effect) return effect.path;
  return 'site' in effect ? effect.site?.path : undefined;
}

/** These matter wherever they are typed. Most files and settings on another machine do not. */
export const mattersAnywhere = (effect: Effect): boolean =>
  ['wipe', 'publish', 'remote-secret'].includes(effect.kind) || (effect.kind === 'connect' && !effect.inherited);
