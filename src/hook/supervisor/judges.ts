// The warm judges of one session. A judge waits for git and for `verify`, so calls that overlap get more than one.
import { type ChildProcess, fork } from 'node:child_process';
import type { Reply } from '../../clients/types.ts';
import { currentStamp } from '../../support/files.ts';
import type { Env, Journal } from '../../support/host.ts';
import { MEGABYTE } from '../../support/units.ts';
import type { JudgeResult, JudgeTask } from './judge.ts';
import { type RelayedCall, TICK_MS } from './wire.ts';

/** About what a new judge takes to start. */
const PATIENCE_MS = 60;
const MAX_JUDGES = 16;
const MAX_IDLE = 2;
/** A large push leaves a heap that Node is slow to give back. */
const MAX_JUDGE_BYTES = 400 * MEGABYTE;
/** A judge gives up on an agent's call after 20 s, unless a system call blocks. Clients wait for 30. */
const SILENCE_LIMIT_MS = 23_000;

/**
 * The default nursery takes 20 MB more, and a smaller one is swept in every call. Left to itself, the rest of the heap
 * grows by 20 MB between sweeps. Node 20 optimises code so early that a session pays more for that than it gains, while its
 * baseline compiler pays at once. Later versions have a middle compiler, Maglev, which holds 20 MB and saves no time here.
 */
const V8_FLAGS = [
  '--min-semi-space-size=2',
  '--max-semi-space-size=2',
  '--heap-growing-percent=20',
  ...(process.version.startsWith('v20.') ? ['--interrupt-budget=1000000', '--always-sparkplug'] : ['--no-maglev']),
];

interface Job {
  call: RelayedCall;
  journal?: Journal;
  since: number;
  /** When its judge last spoke. */
  heard: number;
  done(reply: Reply | undefined): void;
}

export class Judges {
  /** With the job that each is on. */
  private readonly judges = new Map<ChildProcess, Job | undefined>();
  private readonly builds = new WeakMap<ChildProcess, string | undefined>();
  private readonly waiting: Job[] = [];
  private readonly watch = setInterval(() => this.rouse(), TICK_MS);
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly program: string,
    private readonly env: Env,
  ) {
    this.start();
  }

  /** Undefined if its judge ends first. */
  answer(call: RelayedCall, journal?: Journal): Promise<Reply | undefined> {
    return new Promise((done) => {
      this.waiting.push({ call, journal, since: Date.now(), heard: Date.now(), done });
      this.assign();
    });
  }

  close(): void {
    clearTimeout(this.timer);
    clearInterval(this.watch);
    this.waiting.length = 0;
    for (const judge of this.judges.keys()) this.retire(judge);
  }

  /** Lets a stopped judge go on, and ends one that hangs. Git's hooks have no time limit. */
  private rouse(): void {
    for (const [judge, job] of this.judges) {
      const hangs = job?.call.args[0] === 'hook' && Date.now() - job.heard > SILENCE_LIMIT_MS;
      if (job) judge.kill(hangs ? 'SIGKILL' : 'SIGCONT');
      if (hangs) this.lose(judge);
    }
  }

  private lose(judge: ChildProcess): void {
    const job = this.judges.get(judge);
    this.retire(judge);
    job?.done(undefined);
    this.assign();
  }

  private start(): void {
    // In a session of its own, so that Ctrl-C reaches neither it nor its git.
    const options = { cwd: '/', env: this.env, execArgv: V8_FLAGS, detached: true };
    const judge = fork(this.program, ['judge'], { ...options, stdio: 'ignore' });
    this.judges.set(judge, undefined);
    this.builds.set(judge, currentStamp(this.program));
    judge.on('message', (result: JudgeResult | 'waiting') => {
      const job = this.judges.get(judge);
      if (!job) return;
      job.heard = Date.now();
      if (result === 'waiting') return;
      const { reply, size, interrupted } = result;
      job.done(reply);
      this.judges.set(judge, undefined);
      if (interrupted || size > MAX_JUDGE_BYTES || this.idle().length > MAX_IDLE) this.retire(judge);
      if (this.judges.size === 0) this.start();
      this.assign();
    });
    judge.on('error', () => this.lose(judge)).on('exit', () => this.lose(judge));
  }

  private retire(judge: ChildProcess): void {
    if (!this.judges.delete(judge)) return;
    judge.kill();
    judge.kill('SIGCONT');
  }

  private idle(): ChildProcess[] {
    return [...this.judges].flatMap(([judge, job]) => (job ? [] : judge));
  }

  private assign(): void {
    if (this.waiting.length === 0) return;
    // After an upgrade, a judge would mix the code that it has loaded with the new.
    for (const judge of this.idle()) if (this.builds.get(judge) !== currentStamp(this.program)) this.retire(judge);
    if (this.judges.size === 0) this.start();
    for (const judge of this.idle()) {
      const job = this.waiting.shift();
      if (!job) return;
      this.judges.set(judge, job);
      const call = { ...job.call, input: job.call.input.toString('base64') };
      judge.send({ call, journal: job.journal, since: job.since } satisfies JudgeTask);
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
