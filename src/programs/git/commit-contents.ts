// What a commit adds, as effects. Git's hooks, their stand-in in the agent hook and `ctx scan` all take it from here.

import path from 'node:path';
import type { ReadEffect } from '../../core/effects/files.ts';
import type { GitSite } from '../../core/effects/git.ts';
import type { Deed, Effect, EffectOf } from '../../core/effects/index.ts';
import type { Destination } from '../../core/effects/outgoing.ts';
import type { AddedFile, RawChange } from '../../git/changes.ts';
import { remotesAt } from '../../git/history.ts';
import { type Published, publishedPick, unpublishedFiles } from '../../git/originals.ts';
import type { Repository } from '../../git/repository.ts';
import { mergeHeads, nextChanges, type PlannedCommit, readChanges } from '../../git/staged.ts';
import type { Owners } from '../../registry/owner.ts';
import type { Registry } from '../../registry/types.ts';
import { isMediaFile } from '../../support/content.ts';
import { isInside } from '../../support/paths.ts';
import { pastLimit, textInto } from './effects.ts';

/** So that a call is judged within its time limit. */
const MAX_FORECAST_FILES = 200;

/** A repository that is read, and whose things are whose. */
export interface Reading {
  site: GitSite;
  repository: Repository;
  registry: Registry;
  owners: Owners;
}

type Committing = Reading & { gitDir: string };

/** What the repo's own remote has of the commit that is being picked. A repo that lists no remotes has only `origin`. */
export function pickedFromRemote({ repository, gitDir, owners, site }: Committing): Published | undefined {
  return publishedPick(repository, gitDir, () => {
    const { repo } = owners.placeOf(site.path);
    return repo?.remotes.length ? repo.remoteKeys.flatMap((key) => remotesAt(key, repository)) : ['origin'];
  });
}

/** What the next commit adds, by the index or by a plan. Files past `maxRead` are known by their paths alone. */
export function nextCommitFiles(committing: Committing, plan?: PlannedCommit, maxRead = Infinity): Iterable<AddedFile> {
  const { repository } = committing;
  const changes = nextChanges(repository, mergeHeads(committing), plan);
  const unread = changes.splice(maxRead).flatMap(byPathAlone);
  function* files(): Generator<AddedFile> {
    yield* readChanges(repository, changes);
    yield* unread;
  }
  const picked = pickedFromRemote(committing);
  return picked ? unpublishedFiles(files(), picked) : files();
}

/** The text that a line writes is judged where it is written. A formatter or a generator leaves a file's text to be read. */
const setsText = (effect: Effect): effect is EffectOf<'write' | 'delete'> =>
  effect.kind === 'delete' ||
  (effect.kind === 'write' && !/generate|permissions/.test(effect.how) && effect.replacements?.length !== 0);

/** What a commit will add after the `earlier` effects of its line, for where no git hook will look. */
export function forecastCommit(
  committing: Committing,
  plan: Omit<PlannedCommit, 'willChange'>,
  earlier: readonly Effect[],
): Deed[] {
  const changes = earlier.filter(setsText);
  const willChange = (file: string): boolean => changes.some((change) => isInside(file, change.path));
  const files = [...nextCommitFiles(committing, { ...plan, willChange }, MAX_FORECAST_FILES)];
  const isCut = files.some(({ isPastLimit }) => isPastLimit);
  return [
    ...(isCut ? [pastLimit(committing.site, `the files after the first ${MAX_FORECAST_FILES}`)] : []),
    ...addedFileEffects(committing, files),
  ];
}

const byPathAlone = ({ path: file, isNewPath, after }: RawChange): AddedFile[] =>
  after ? [{ path: file, newName: '', text: '', isPastLimit: true, created: isNewPath ? {} : undefined }] : [];

/** A file's first way into git. Once it is tracked, only its added lines count. */
export const stagingOf = (root: string, { path: file, created }: AddedFile): ReadEffect | undefined =>
  created && { kind: 'read', use: 'stage', path: path.join(root, file), text: created.text };

/** `where` follows each file's name in a refusal. */
export function* addedFileEffects(
  { site }: Reading,
  files: Iterable<AddedFile>,
  destinations: readonly Destination[] = [{ type: 'repository', site }],
  where = '',
): Generator<Deed> {
  for (const added of files) {
    const { path: file, newName, text, skipped } = added;
    if (skipped && !isMediaFile(file)) yield { ...textInto(site, file, 'file', ''), unscanned: skipped };
    const staging = stagingOf(site.path, added);
    if (staging) yield staging;
    for (const to of destinations) {
      if (newName) yield { kind: 'send', to, what: `the name of ${file}${where}`, form: 'name', text: newName };
      if (text.trim()) yield { kind: 'send', to, what: `${file}${where}`, form: 'file', text, fileName: file };
    }
  }
}
