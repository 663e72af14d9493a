// The compiled registry: plain data with defaults filled in and paths resolved.
import type { RuleSettings } from '../core/rule.ts';
import type { SnapshotLimits } from '../state/snapshots/retention.ts';

export interface Settings extends RuleSettings {
  onError: 'deny' | 'allow';
  verifyBeforeDone: boolean;
  verifyTimeoutSeconds: number;
  subagentReports: boolean;
  reportHeadings: string[];
}

export interface Identity {
  name?: string;
  /** Wildcard patterns. The first plain address is the one to suggest. */
  emails: string[];
}

export interface DeployConditions {
  branches?: string[];
  clean?: boolean;
  humanOnly?: boolean;
}

export type DeployEntry = DeployConditions &
  ({ platform: string; target: string; disposable?: boolean } | { command: string });

/** What a context sets for all of its repos, and a repo for itself. A repo's lists hold its context's, then its own. */
export interface RepoRules {
  secretZones: string[];
  protectedPaths: string[];
  exceptions: string[];
  branches: { protected: string[]; allowed: string[] };
  deploy: DeployEntry[];
}

export interface Context extends RepoRules {
  name: string;
  shared: boolean;
  identity?: Identity;
  accounts: { github?: string; gitlab?: string };
  /** By client, the wildcard patterns of the logins that it must use. They are written under `accounts`. */
  logins: Record<string, string[] | undefined>;
  terms: string[];
  domains: string[];
  tickets: string[];
  /** Absolute, with symlinks resolved. */
  folders: string[];
  /** Addresses, ranges and wildcard patterns of host names, in lower case. */
  hosts: string[];
  /** Wildcard patterns. */
  mcpServers: string[];
  /** Deploy targets that it owns, as `PLATFORM:NAME`. Unlike `deploy`, they limit none of its own repos. */
  targets: string[];
  /** Names of contexts, or `*`. Ask `mayRead`. */
  sees: string[];
  /** Its accounts on forges, as `host/owner`. They follow from its repos' remotes. */
  organisations: string[];
  /** The entries that have no `path`. A clone of one is an unregistered repo with the entry's rules. */
  uncloned: Repo[];
  /** Only the variables that name an account, a target or an agent client's folder. The others may be secrets, and this data is cached. */
  targetEnv: Record<string, string>;
  settings: Partial<Settings>;
}

export interface Repo extends RepoRules {
  /** An unregistered repo goes by its path, which no registered name can be. */
  name: string;
  context: string;
  /** It has no entry, only its context's rules. */
  unregistered?: true;
  /** For an unregistered repo that has the rules of an uncloned one: that entry's name. */
  entryName?: string;
  /** Absolute, with symlinks resolved. */
  path: string;
  /** As registered. Empty means that the repo may push anywhere but to another repo. */
  remotes: string[];
  /** `remoteKey` of each registered remote or, with none registered, of each that git has. */
  remoteKeys: string[];
  /** The repo's own, or else its context's. */
  identity?: Identity;
  /** Anyone can read what is pushed to it. */
  public?: boolean;
  links: string[];
  verify?: string;
  format?: string;
  settings: Partial<Settings>;
}

export interface Registry {
  contexts: Context[];
  repos: Repo[];
  /** The folders in which a new folder is a new client. */
  clientParents: string[];
  settings: Partial<Settings>;
  snapshots: SnapshotLimits;
}

/** The names that a registry may use. They are defined above this folder, and asked for only when the file is parsed. */
export interface KnownNames {
  ruleIds(): readonly string[];
  platforms(): readonly string[];
  /** The agent clients, which may each have logins. */
  agents(): readonly string[];
  /** The variables that name a deploy target or an agent client's folder. */
  targetVariables(): readonly string[];
}

/** Something wrong with the registry file. */
export interface RegistryProblem {
  /** The kind of fault alone, safe for a model to read. */
  cause: string;
  /** The whole story, for a person. It may name contexts. */
  message: string;
}

export const EMPTY_CONTEXT: Omit<Context, 'name'> = {
  shared: false,
  accounts: {},
  logins: {},
  terms: [],
  domains: [],
  tickets: [],
  folders: [],
  hosts: [],
  mcpServers: [],
  targets: [],
  sees: [],
  organisations: [],
  uncloned: [],
  secretZones: [],
  protectedPaths: [],
  exceptions: [],
  branches: { protected: [], allowed: [] },
  deploy: [],
  targetEnv: {},
  settings: {},
};

export const EMPTY_REGISTRY: Registry = {
  contexts: [],
  repos: [],
  clientParents: [],
  settings: {},
  snapshots: { maxMegabytes: 200, totalMegabytes: 2000, keepDays: 14 },
};
