// Makes sure, before a call, that the uncommitted work within its reach is saved. It copies only what has changed.

import path from 'node:path';
import type { Effect } from '../../core/effects/index.ts';
import { MAX_SAVED_FILES } from '../../core/effects/loss.ts';
import { tierInForce } from '../../core/rule.ts';
import { type Checkout, linkedWorktreesOf } from '../../git/checkout.ts';
import { type BaseFacts, createBaseFacts } from '../../guards/base-facts.ts';
import { isToolCache } from '../../guards/loss/facts/caches.ts';
import { CHEAP } from '../../guards/loss/facts/spare.ts';
import { lostFiles } from '../../guards/loss/snapshots.ts';
import { zoneOf } from '../../registry/zones.ts';
import { visitTo } from '../../session/calls.ts';
import type { Situation } from '../../session/situation.ts';
import { isNews } from '../../session/told.ts';
import { whereaboutsOf } from '../../session/whereabouts.ts';
import { Copier, copiesIn, dropList } from '../../state/checkpoints/copies.ts';
import { listPath, readList, type StoredList, storedLists, writeList } from '../../state/checkpoints/lists.ts';
import type { Area, Checkpoint, KeptFile } from '../../state/checkpoints/types.ts';
import { isFencedOff, runOf } from '../../state/runs.ts';
import { timeLeft } from '../../support/deadline.ts';
import { CtxError, systemCause } from '../../support/errors.ts';
import { entryOf, FILE_CLOCK_SLACK_MS, listFolder, stampOf } from '../../support/files.ts';
import { isInside, realPath } from '../../support/paths.ts';
import { MEGABYTE } from '../../support/units.ts';
import type { Attempt } from '../attempt.ts';
import { type AttemptLabel, labelOf } from '../logging.ts';
import { announcedBy, type CoveredPlaces, coverageOf } from './coverage.ts';
import { type FoundFile, findInCheckout, indexStampOf, WorkFinder } from './finding.ts';
import { unsavedNotice } from './notices.ts';

/** What is not copied by then is left to the next checkpoint. */
const TIME_LIMIT_MS = 6000;
const TIME_TO_ANSWER_MS = 3000;
/** Where git took too long, it is not asked again for this time. */
const SLOW_FOR_MS = 10 * 60_000;
/** For all the checkouts that only lie inside a covered one. */
const NESTED_LISTING_MS = 200;
const MAX_IDLE_AREAS = 8;
/** Some disks keep times in whole seconds, or in two. */
const COARSE_CLOCK_MS = 2000;
const STANDINGS: ReadonlyArray<KeptFile['standing']> = ['tracked', 'untracked', 'ignored'];

export interface CheckpointRequest {
  call: Attempt;
  /** The folder that the call starts in. */
  start: string;
  label?: AttemptLabel;
  snapshot?: string;
  lasts: boolean;
}

interface Previous {
  list: StoredList;
  checkpoint: Checkpoint;
  /** About when its call ended. */
  endedAt: number;
}

/** The agent's own latest list, or else any of the session's. */
function previousOf({ host }: Situation, { folder, agent }: StoredList): Previous | undefined {
  const lists = storedLists(host, folder).map((list) => ({ list, entry: entryOf(listPath(host, list)) }));
  const own = lists.filter(({ list }) => list.agent === agent);
  const [latest] = (own.length > 0 ? own : lists).sort((a, b) => (b.entry?.ctimeMs ?? 0) - (a.entry?.ctimeMs ?? 0));
  const checkpoint = latest && readList(host, latest.list);
  return checkpoint && { list: latest.list, checkpoint, endedAt: latest.entry?.ctimeMs ?? 0 };
}

class Taking {
  readonly areas: Area[] = [];
  readonly copier: Copier;
  private readonly earlier: Map<string, Area>;
  private readonly until = Date.now() + Math.min(TIME_LIMIT_MS, (timeLeft() ?? Infinity) - TIME_TO_ANSWER_MS);
  private readonly ignoredCheckouts: Checkout[] = [];
  private copied = 0;

  constructor(
    private readonly situation: Situation,
    private readonly facts: BaseFacts,
    folder: string,
    private readonly previous?: Previous,
  ) {
    const { areas = [], idle = [] } = previous?.checkpoint ?? {};
    this.earlier = new Map([...areas, ...idle].map((area) => [area.root, area]));
    this.copier = new Copier(situation.host, folder, facts.registry.snapshots.maxMegabytes * MEGABYTE);
  }

  get idle(): Area[] {
    const isIdle = ({ root }: Area): boolean => !this.areas.some((area) => area.root === root);
    return [...this.earlier.values()].filter(isIdle).slice(0, MAX_IDLE_AREAS);
  }

  cover({ checkouts, targets, surroundings }: CoveredPlaces): void {
    const pending = [...checkouts];
    for (const checkout of pending) if (this.isDue(checkout)) pending.push(...this.coverCheckout(checkout));
    const worktrees = pending.flatMap((each) =>
      linkedWorktreesOf(each).filter(({ root }) => isInside(root, each.root)),
    );
    this.coverNested([...worktrees, ...this.ignoredCheckouts]);
    this.coverLoose([...targets, ...this.linkedFiles()], surroundings);
  }

  private isDue({ root }: Checkout): boolean {
    return !this.areas.some((area) => area.root === root) && this.mayCover(root);
  }

  /** There may be dozens. Those that git has no time for take turns, and meanwhile keep their last list of files. */
  private coverNested(checkouts: readonly Checkout[]): void {
    const listedAt = ({ root }: Checkout): number => this.earlier.get(root)?.listedAt ?? 0;
    const until = Date.now() + NESTED_LISTING_MS;
    for (const checkout of checkouts.toSorted((a, b) => listedAt(a) - listedAt(b))) {
      if (!this.isDue(checkout)) continue;
      const before = this.earlier.get(checkout.root);
      if (Date.now() < until || !before?.listedAt || before.git?.indexStamp !== indexStampOf(checkout)) {
        this.coverCheckout(checkout);
        Object.assign(this.areas.at(-1) ?? {}, { listedAt: Date.now(), asFound: undefined });
        continue;
      }
      const finder = new WorkFinder([], () => true);
      for (const [file, { standing, bases, folder, isLeftover }] of Object.entries(before.files))
        finder.add(file, { standing, bases, folder, isLeftover });
      this.areas.push({ ...before, files: this.keep(checkout.root, finder).files });
    }
  }

  /** A program writes through a link, such as a worktree's `.env` that leads to the main checkout's. */
  private linkedFiles(): string[] {
    const links = this.areas.flatMap(({ files }) =>
      Object.entries(files).filter(([, { content, folder }]) => !folder && content && 'target' in content),
    );
    return links
      .map(([link]) => realPath(link))
      .filter((file) => entryOf(file)?.isFile() && !this.areas.some(({ root }) => isInside(file, root)))
      .filter((file) => isInside(file, this.situation.host.home) || this.facts.placeOf(file)?.context);
  }

  private mayCover(file: string): boolean {
    const { facts, situation } = this;
    const place = facts.placeOf(file);
    if (!place || facts.accessTo(place) === 'foreign' || isInside(file, situation.host.stateDir)) return false;
    const tier = tierInForce(lostFiles, facts.settingsAt(file));
    return tier !== undefined && tier !== 'log' && !isFencedOff(runOf(situation.host), file, 'read');
  }

  /** Returns the checkouts inside it. */
  private coverCheckout(checkout: Checkout): Checkout[] {
    const { root } = checkout;
    const { host } = this.situation;
    const before = this.earlier.get(root);
    const giveUp = (slowAt?: number): Checkout[] => {
      this.areas.push({ root, files: {}, skipped: [root], slowAt });
      return [];
    };
    if (Date.now() - (before?.slowAt ?? 0) < SLOW_FOR_MS) return giveUp(before?.slowAt);
    if (Date.now() >= this.until) return giveUp();
    const isOpen = (file: string, isFolder: boolean): boolean => !isFolder || this.isOwn(file, root);
    const finder = new WorkFinder(before?.skipped ?? [], isOpen);
    try {
      const work = findInCheckout(host, checkout, finder, before?.git, this.until - Date.now());
      if (!work) finder.walk(root, { standing: 'untracked' }, CHEAP.files);
      const place = this.facts.placeOf(root);
      const isReadOnly = work && place && this.facts.accessTo(place) !== 'write';
      const asFound = isReadOnly ? { changed: work.changed, reflog: visitTo(host, checkout).reflog } : undefined;
      this.areas.push({ ...this.keep(root, finder), git: work?.git, asFound });
      this.ignoredCheckouts.push(...finder.checkouts);
      return work?.inner ?? [];
    } catch (error) {
      if (error instanceof CtxError) return giveUp(Date.now());
      throw error;
    }
  }

  /** A walk stays with one owner, and out of ctx's own state. */
  private isOwn(folder: string, top: string): boolean {
    const { placeOf } = this.facts;
    const isApart = folder === this.situation.host.stateDir || path.basename(folder) === '.git';
    return !isApart && placeOf(folder)?.context === placeOf(top)?.context;
  }

  private coverLoose(targets: readonly string[], surroundings: readonly string[]): void {
    const { host } = this.situation;
    const { home } = host;
    const isCredential = (file: string): boolean => {
      const place = this.facts.placeOf(file);
      return !place || (!place.context && zoneOf(place, host) !== undefined);
    };
    // Programs are given their own installation, settings and logins all the time.
    const isUsers = (file: string): boolean =>
      this.facts.placeOf(file)?.context !== undefined ||
      (isInside(file, home) &&
        !(/^\/(\.|Library(\/|$))/.test(file.slice(home.length)) && entryOf(file)?.isDirectory()));
    let top = '';
    const finder = new WorkFinder(this.earlier.get('')?.skipped ?? [], (file, isFolder) =>
      isFolder ? this.isOwn(file, top) : targets.includes(top) || !isCredential(file),
    );
    for (top of new Set([...targets, ...surroundings.filter((file) => isUsers(file) && !isCredential(file))])) {
      const entry = entryOf(top);
      if (!entry || top.startsWith('/dev/') || !this.mayCover(top) || isToolCache(top, host)) continue;
      const isTarget = targets.includes(top);
      if (!entry.isDirectory()) finder.add(top, { standing: 'untracked' }, entry);
      else if (top === home) {
        for (const { name } of listFolder(home))
          if (!name.startsWith('.')) finder.add(`${home}/${name}`, { standing: 'untracked' });
      } else if (isUsers(top) && finder.enters(top, false))
        finder.walk(top, { standing: 'untracked' }, isTarget ? Infinity : CHEAP.files);
    }
    if (finder.files.length + finder.skipped.length > 0) this.areas.push(this.keep('', finder));
  }

  private keep(root: string, { files, skipped }: WorkFinder): Area {
    const before = this.earlier.get(root);
    const rank = ({ standing, folder }: FoundFile): number => STANDINGS.indexOf(standing) + (folder ? 1 : 0);
    const inOrder = files.toSorted((a, b) => rank(a) - rank(b) || a.entry.size - b.entry.size);
    const beyond = inOrder.splice(MAX_SAVED_FILES).map((found) => path.dirname(found.path));
    const kept = inOrder.map((found) => [found.path, this.keepFile(found, before)]);
    return { root, files: Object.fromEntries(kept), skipped: [...new Set([...skipped, ...beyond])] };
  }

  private keepFile({ path: file, entry, ...details }: FoundFile, area: Area | undefined): KeptFile {
    const before = area?.files[file];
    const isCoarse = entry.ctimeMs % 1000 === 0 && Date.now() - entry.ctimeMs < COARSE_CLOCK_MS;
    const stamp = isCoarse ? '' : stampOf(entry);
    const isSame = stamp !== '' && before?.stamp === stamp;
    const hasTime = Date.now() < this.until && this.copied++ < MAX_SAVED_FILES;
    const content =
      isSame && before.content
        ? this.copier.reuse(before.content, entry.size)
        : hasTime
          ? this.copier.copy(file, entry)
          : undefined;
    const isNoOnesWork = !before || before.isOutput || details.standing === 'ignored';
    const isOutput = isSame
      ? before.isOutput
      : (isNoOnesWork && this.isFromProgram(file, entry.mtimeMs, area)) || undefined;
    return {
      ...details,
      stamp,
      mode: entry.mode & 0o7777,
      size: entry.size,
      modified: entry.mtimeMs,
      content,
      isOutput,
    };
  }

  /** Whether the last call wrote the file without naming it. */
  private isFromProgram(file: string, modified: number, area: Area | undefined): boolean {
    const { checkpoint, endedAt = 0 } = this.previous ?? {};
    if (!area || area.listedAt || !checkpoint?.areas.includes(area)) return false;
    if (modified < checkpoint.at - FILE_CLOCK_SLACK_MS || modified > endedAt) return false;
    const { paths, extended } = checkpoint.announced;
    return ![...paths, ...extended].some((named) => isInside(file, named));
  }
}

const leavesProgram = (effects: readonly Effect[]): boolean => effects.some(({ by }) => by.isInBackground);

function takeCheckpoint(situation: Situation, list: StoredList, request: CheckpointRequest): string | undefined {
  const { host, actor } = situation;
  const { call, start, snapshot } = request;
  const facts = createBaseFacts(situation, call.effects);
  const previous = previousOf(situation, list);
  const taking = new Taking(situation, facts, list.folder, previous);
  taking.cover(coverageOf(facts, start));
  const { areas, idle } = taking;
  if (areas.length === 0) return undefined;

  const { context, ...label } = request.label ?? labelOf(call, facts);
  const checkpoint: Checkpoint = {
    at: Date.now(),
    via: call.via,
    tool: call.tool,
    context,
    subagent: actor.subagent,
    origin: { ...label, ...whereaboutsOf(situation, call.effects) },
    announced: announcedBy(call.effects),
    snapshot,
    lasts: request.lasts || leavesProgram(call.effects) || undefined,
    areas,
    idle,
  };
  writeList(host, list, checkpoint);
  const kept = copiesIn(checkpoint);
  for (const other of storedLists(host, list.folder)) {
    const isSuperseded = other.state === 'closed' || (other.state === 'overtaken' && other.call === list.call);
    const isPrevious = JSON.stringify(other) === JSON.stringify(previous?.list);
    if (other.agent === list.agent && isSuperseded)
      dropList(host, other, isPrevious ? previous?.checkpoint : undefined, kept);
  }
  return unsavedNotice(situation, facts, areas, taking.copier.isDiskFull);
}

/** Returns a notice, the first time that something cannot be saved. A checkpoint that fails stops no call. */
export function checkpointOrNotice(
  situation: Situation,
  list: StoredList,
  request: CheckpointRequest,
): string | undefined {
  try {
    return takeCheckpoint(situation, list, request);
  } catch (error) {
    const cause = systemCause(error) ?? 'an internal error';
    const notice = `ctx could not save the uncommitted work before this call (${cause}), so ctx undo may not bring it back.`;
    return isNews(situation, notice) ? notice : undefined;
  }
}
