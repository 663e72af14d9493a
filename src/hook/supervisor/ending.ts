// Leaves nothing of a run behind. A daemon that stayed would serve later sessions from inside this one's fence.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { endSession } from '../../session/live.ts';
import { listPins } from '../../state/pins.ts';
import { runFolder, runReports, type SupervisedRun } from '../../state/runs.ts';
import { attempt } from '../../support/errors.ts';
import { listFolder } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';

const TIME_TO_END_MS = 2000;
const POLL_MS = 25;

/** The processes that the session started, by the mark in their environment. Only Linux tells. */
function processesOf({ id, namespace }: SupervisedRun): number[] {
  const isMarked = (pid: number): boolean =>
    fs.readFileSync(`/proc/${pid}/environ`, 'latin1').split('\0').includes(`CTX_RUN_ID=${id}`);
  // The number of a namespace is given out again, so the run's own pipes must be mounted in it too.
  const isInFence = (pid: number): boolean =>
    fs.readlinkSync(`/proc/${pid}/ns/mnt`) === namespace &&
    fs.readFileSync(`/proc/${pid}/mountinfo`, 'latin1').includes(`/runs/${id}/`);
  return listFolder('/proc')
    .map(({ name }) => Number(name))
    .filter((pid) => pid > 1 && pid !== process.pid && attempt(() => isMarked(pid) || isInFence(pid)));
}

export async function endRun(host: Host, run: SupervisedRun): Promise<void> {
  const signal = (pids: number[], name: string): void => {
    for (const pid of pids) attempt(() => process.kill(pid, name));
  };
  let left = processesOf(run);
  signal(left, 'SIGTERM');
  for (const until = Date.now() + TIME_TO_END_MS; left.length > 0 && Date.now() < until; left = processesOf(run))
    await delay(POLL_MS);
  signal(left, 'SIGKILL');

  for (const pin of listPins(host, Date.now() - Date.parse(run.startedAt) + TIME_TO_END_MS))
    if (pin.run === run.id) attempt(() => endSession(host, pin.session));
  // These stay if they hold a report.
  for (const folder of [runReports(host, run.id), path.dirname(runReports(host, run.id))])
    attempt(() => fs.rmdirSync(folder));
  attempt(() => fs.rmSync(runFolder(host, run.id), { recursive: true, force: true }));
}
