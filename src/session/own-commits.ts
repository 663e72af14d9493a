// Which commits an agent session made. Git records no such thing, so ctx notes when a session is about to commit,
// and later finds in the reflog what came of it.
import type { CommitEffect } from '../core/effects/history.ts';
import { Repository } from '../git/repository.ts';
import { sessionFile } from '../state/pins.ts';
import { appendRecord, readRecords } from '../state/store.ts';
import type { Host } from '../support/host.ts';

interface Intent {
  root: string;
  /** Seconds since 1970, as the reflog counts. */
  at: number;
  /** The reflog's newest entry then, and how many entries were just like it. Whole seconds cannot order them. */
  after?: string;
  repeats: number;
  commits: number;
}

const INTENTS = 'commits.jsonl';
/** A commit may wait for approval, tests and slow hooks. One that comes later still is somebody else's. */
const MAX_WAIT_SECONDS = 30 * 60;
const MAX_REFLOG_ENTRIES = 500;
const MAKES_COMMIT = /^(commit|cherry-pick|revert|am)\b|^merge .*: Merge made/;
/** A rebase gives a commit a new id but leaves these. */
const LASTING_MARKS = '%at %ae %s';

const repositoryAt = (host: Host, cwd: string): Repository => new Repository(host, { cwd });

export function noteCommits(host: Host, session: string, commits: readonly CommitEffect[]): void {
  for (const root of new Set(commits.map((commit) => commit.root))) {
    const keys = reflogOf(repositoryAt(host, root)).map(({ key }) => key);
    const after = keys.at(-1);
    const intent: Intent = {
      root,
      at: Math.floor(Date.now() / 1000),
      after,
      repeats: keys.filter((key) => key === after).length,
      commits: commits.filter((commit) => commit.root === root).length,
    };
    appendRecord(host, sessionFile(session, INTENTS), intent);
  }
}

/** Oldest first. */
function reflogOf(repository: Repository): Array<{ key: string; at: number; isCommit: boolean; marks: string }> {
  const format = `--format=%H%x00%gd%x00%gs%x00${LASTING_MARKS}`;
  const log = repository.ask(
    'log',
    '-g',
    `-${MAX_REFLOG_ENTRIES}`,
    '--no-show-signature',
    '--date=unix',
    format,
    'HEAD',
    '--',
  );
  return (log?.split('\n') ?? []).reverse().map((line) => {
    const [id = '', selector = '', action = '', marks = ''] = line.split('\0');
    const at = Number(/\{(\d+)/.exec(selector)?.[1]);
    return { key: `${id} ${at}`, at, isCommit: MAKES_COMMIT.test(action), marks };
  });
}

export function wasMadeBy(host: Host, session: string, { site, root, amends = 'HEAD' }: CommitEffect): boolean {
  const intents = readRecords<Intent>(host, sessionFile(session, INTENTS)).filter((intent) => intent.root === root);
  if (intents.length === 0) return false;
  const show = ['log', '-1', '--no-show-signature', `--format=${LASTING_MARKS}`, '--end-of-options', amends, '--'];
  const wanted = new Repository(host, site).ask(...show);
  const reflog = reflogOf(repositoryAt(host, root));
  return intents.some(({ at, after, repeats, commits }) => {
    const start = reflog.flatMap(({ key }, index) => (key === after ? index + 1 : []))[repeats - 1] ?? 0;
    const made = reflog.slice(start).filter((entry) => entry.isCommit && Math.abs(entry.at - at) <= MAX_WAIT_SECONDS);
    return made.slice(0, commits).some(({ marks }) => marks === wanted);
  });
}
