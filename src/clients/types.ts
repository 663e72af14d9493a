import type { Deed } from '../core/effects/index.ts';
import type { AgentAccount } from '../registry/logins.ts';
import type { Fields } from '../support/fields.ts';
import type { Env, Host } from '../support/host.ts';
import type { EnvChanges } from '../support/variables.ts';

/** A tool call as its client sent it. */
export interface ToolRequest {
  name: string;
  input: Fields;
  cwd: string;
  host: Host;
}

/** A tool call, in terms that no client owns. */
export interface ToolCall {
  name: string;
  /** The command line, path or arguments, for the log. */
  action: string;
  /** A shell line to read, and the folder that it starts in. */
  shell?: {
    command: string;
    cwd: string;
    /** The name of the shell. The default is bash. */
    program?: string;
    /** The shell outlives the call. If it `resumes`, it starts where the last call left it, and `cwd` is only its first folder. */
    lasting?: { resumes: boolean };
  };
  effects: Deed[];
  /** Its effects and its shell line are all that it does. */
  isUnderstood?: boolean;
  /** It has no shell line, but runs code or works on this machine's files. */
  mayChangeFiles?: boolean;
  /** The client does not wait for it. */
  isInBackground?: boolean;
  /** The skill whose text it loads. */
  skill?: string;
  /** What the call does that the client does not show to its hooks, in words for the user. */
  unseen?: string;
}

export type StartCause = 'launch' | 'resume' | 'clear' | 'compact';

/** `tool` is a function because it throws on a malformed call, and what a failure means depends on the event. */
export type EventBody =
  | { type: 'session-start'; cause: StartCause }
  | { type: 'session-end' }
  | {
      type: 'prompt';
      text: string;
      /** The part of the text that a person wrote. */
      typed: string;
      attached: string[];
      /** The user's own command or skill that it starts. */
      command?: string;
    }
  | { type: 'pre-tool'; tool(): ToolCall }
  | {
      type: 'post-tool';
      tool(): ToolCall;
      /** What the model is about to read, if the client lets it be replaced. */
      output?: unknown;
      /** The client has stopped waiting, and the command goes on. */
      isRunning?: boolean;
      /** The folder that the call has moved the session to. */
      movedTo?: string;
      /** The subagent that the call has started. */
      delegate?: string;
    }
  | { type: 'compaction' }
  | { type: 'stop' }
  | { type: 'subagent-start' }
  | { type: 'subagent-stop'; message: string }
  | { type: 'settings-change'; file: string; isUserLevel: boolean }
  | { type: 'other' };

export type AgentEvent = EventBody & {
  /** The client that sent it. */
  agent: string;
  /** The client's own name for the event. */
  name: string;
  session?: string;
  subagent?: string;
  /** The session that started this one, where a client gives a subagent a session id of its own. */
  parent?: string;
  /** Resolves relative paths, and nothing else. */
  cwd: string;
  /** The folder that the client started in. */
  launchDir: string;
  /** The other folders that the user has given the client to work in. Undefined if the event does not tell. */
  addedFolders?: string[];
  /** The session's login, if the payload says more of it than the client's files do. */
  login?: Login;
  /** The vendor of the session's model, for a client that has a login with each. */
  provider?: string;
  /** The client does not let the output of its own tools be replaced. */
  cannotMask?: boolean;
  /** The file that records the session. */
  transcript?: string;
  /** Variables that the client has, and has kept from its hook. */
  hiddenVariables?: Env;
};

/** What is known of an agent's account. It never holds a token. With no `name`, none is stored where ctx can read it. */
export interface Login extends Partial<AgentAccount> {
  /** The variable or the setting that the client uses in place of the stored login. */
  outrankedBy?: string;
}

/** What an event tells of its session's login. */
export type LoginClues = Pick<AgentEvent, 'login' | 'provider' | 'transcript'>;

export type EventOf<T extends EventBody['type']> = Extract<AgentEvent, { type: T }>;

/** What ctx has to say to an event. It never says "allow", which would skip the client's own checks. */
export interface Answer {
  /** Stops the call, the prompt, the change of settings, or the agent from finishing. */
  denial?: string;
  /** For the user's eyes. */
  warning?: string;
  /** Comes with the denial of a tool call, for a client that `showsPerson`. The model must never get it. */
  forPerson?: string;
  /** For the model's eyes. */
  context?: string;
  /** The event's `output` in the same shape, with secrets masked. */
  output?: unknown;
  /** The variables of a shell call, for a client whose way is `answer`. */
  variables?: EnvChanges;
  /** Statements to put before a shell call's line, for a client whose way is `prefix`. */
  prefix?: string;
}

/** How a session's commands get their variables. */
export type VariableWay =
  /** Each command sources this file first. */
  | { by: 'script'; file: string }
  | { by: 'answer' | 'prefix' }
  /** ctx has no safe way to change them now. The client's own settings have made these changes. */
  | { by: 'fixed'; changes: EnvChanges };

export interface Reply {
  status: number;
  stdout: string;
  stderr: string;
}
