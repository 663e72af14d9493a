import type { Registry } from '../registry/types.ts';
import type { Host } from '../support/host.ts';

export const CLIENT_NAMES = ['claude', 'codex', 'gemini', 'cursor'] as const;
export type ClientName = (typeof CLIENT_NAMES)[number];

/** ctx answers within 20 s. A client that gave up first would run the tool. */
export const TIMEOUT_SECONDS = 30;
/** The repo's `verify` command runs when the agent stops. */
export const STOP_TIMEOUT_SECONDS = 600;

export interface Handler {
  command: string;
  [option: string]: unknown;
}

/** A setting that keeps a client from running its hooks. */
export interface Obstacle {
  file: string;
  /** Finishes a sentence that starts with the file's name. */
  cause: string;
  fix: string;
  /** A step that every user has to take after install, so nothing is broken. */
  isExpected?: boolean;
}

/** Where one agent client keeps its hooks, and in what form. */
export interface Client {
  name: ClientName;
  title: string;
  /** Its name on PATH. */
  program: string;
  /** The user-level file that holds `hooks`. */
  settingsFile(host: Host): string;
  /** Whether an event lists groups of handlers, or the handlers themselves. */
  grouped: boolean;
  allowsComments: boolean;
  /** The top-level settings that must come with `hooks`. */
  preamble?: Record<string, unknown>;
  /** The handler for each event. */
  handlers(command: string, registry: Registry): Record<string, Handler>;
  /** Entries for `permissions.deny`. */
  denyRules?(host: Host, registry: Registry): string[];
  /** What is left for the user to do once the file has changed. */
  afterChange?: string;
  /** Whether it empties core.hooksPath for the commands that it runs. */
  skipsHookFiles?: boolean;
  /** The event before a tool call. */
  gate: string;
  /** A payload of that event, in which the agent reads a file. */
  readPayload(session: string, cwd: string, file: string): object;
  /** Obstacles in the user's own settings. */
  userObstacles?(settingsFile: string): Obstacle[];
  /** Obstacles in one repo's settings. */
  projectObstacles?(root: string): Obstacle[];
}
