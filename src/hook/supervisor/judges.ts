// The warm judges of one run. A judge waits for git and for `verify`, so calls that overlap get more than one.
import { type ChildProcess, fork } from 'node:child_process';
import type { Reply } from '../../clients/types.ts';
import { stampOf, statOf } from '../../support/files.ts';
import type { Env } from '../../support/host.ts';
import { MEGABYTE } from '../../support/units.ts';
import type { JudgeResult, JudgeTask } from './judge.ts';
import { unanswered } from './unanswered.ts';
import type { RelayedCall } from './wire.ts';

/** About what a new judge takes to start. */
const PATIENCE_MS = 60;
const MAX_JUDGES = 16;
const MAX_IDLE = 2;
/** A large push leaves a heap that Node is slow to give back. */
const MAX_JUDGE_BYTES = 400 * MEGABYTE;

interface Job extends JudgeTask {
  done(reply: Reply): void;
}

export class Judges {
  /** With the job that each is on. */
  private readonly judges = new Map<ChildProcess, Job | undefined>();
  private readonly builds = new WeakMap<ChildProcess, string | undefined>();
  private readonly waiting: Job[] = [];
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly program: string,
    private readonly env: Env,
  ) {
    this.start();
  }

  answer(call: RelayedCall): Promise<Reply> {
    return new Promise((done) => {
      this.waiting.push({ call, since: Date.now(), done });
      this.assign();
    });
  }

  close(): void {
    clearTimeout(this.timer);
    this.waiting.length = 0;
    for (const judge of this.judges.keys()) this.retire(judge);
  }

  private build(): string | undefined {
    const stat = statOf(this.program);
    return stat && stampOf(stat);
  }

  private start(): void {
    // In a session of its own, so that Ctrl-C reaches neither it nor its git.
    const options = { cwd: '/', env: this.env, execArgv: [], detached: true };
    const judge = fork(this.program, ['judge'], { ...options, stdio: 'ignore', serialization: 'advanced' });
    this.judges.set(judge, undefined);
    this.builds.set(judge, this.build());
    judge.on('message', ({ reply, size, interrupted }: JudgeResult) => {
      if (!this.judges.has(judge)) return;
      this.judges.get(judge)?.done(reply);
      this.judges.set(judge, undefined);
      if (interrupted || size > MAX_JUDGE_BYTES || this.idle().length > MAX_IDLE) this.retire(judge);
      if (this.judges.size === 0) this.start();
      this.assign();
    });
    const onLoss = (): void => {
      const job = this.judges.get(judge);
      this.retire(judge);
      job?.done(unanswered(this.program, job.call, 'its judge ended before it had answered'));
      this.assign();
    };
    judge.on('error', onLoss).on('exit', onLoss);
  }

  private retire(judge: ChildProcess): void {
    if (this.judges.delete(judge)) judge.kill();
  }

  private idle(): ChildProcess[] {
    return [...this.judges].flatMap(([judge, job]) => (job ? [] : judge));
  }

  private assign(): void {
    if (this.waiting.length === 0) return;
    // After an upgrade, a judge would mix the code that it has loaded with the new.
    for (const judge of this.idle()) if (this.builds.get(judge) !== this.build()) this.retire(judge);
    if (this.judges.size === 0) this.start();
    for (const judge of this.idle()) {
      const job = this.waiting.shift();
      if (!job) return;
      this.judges.set(judge, job);
      judge.send({ call: job.call, since: job.since } satisfies JudgeTask);
    }
    if (this.waiting.length === 0) return;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const hasWaited = Date.now() - (this.waiting[0]?.since ?? Number.POSITIVE_INFINITY) >= PATIENCE_MS;
      if (hasWaited && this.judges.size < MAX_JUDGES) this.start();
      this.assign();
    }, PATIENCE_MS);
  }
}
