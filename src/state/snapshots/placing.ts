// Puts a file or folder in its place whole or not at all, and leaves nothing beside it if the process is killed.
import fs from 'node:fs';
import path from 'node:path';
import { checkoutAt } from '../../git/checkout.ts';
import { attempt, CtxError, errorCode } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';
import { selfAndParents } from '../../support/paths.ts';
import { draftPath } from './store.ts';

function renamed(from: string, to: string): boolean {
  try {
    fs.renameSync(from, to);
    return true;
  } catch (error) {
    if (errorCode(error) === 'EXDEV') return false;
    throw error;
  }
}

/** A rename cannot cross disks, so the draft is made in the store, else in git's own folder, else beside its place. */
export function placeWhole(host: Host, file: string, make: (draft: string) => void): void {
  const beside = path.dirname(file);
  const draftIn = (folder: string): string => `${fs.mkdtempSync(path.join(folder, '.ctx-undo-'))}/draft`;
  const inGit = (): string | undefined => {
    const checkout = [...selfAndParents(beside)].map(checkoutAt).find(Boolean);
    return checkout && draftIn(checkout.gitDir);
  };
  const isOnOtherDisk = (folder: string): boolean => fs.statSync(folder).dev !== fs.statSync(beside).dev;
  // The store is private, so a draft there needs no folder of its own, which would double the cost of each file.
  const inStore = attempt(() => draftPath(host));
  for (const open of [() => inStore, () => attempt(inGit), () => draftIn(beside)]) {
    const draft = open();
    if (!draft) continue;
    try {
      if (isOnOtherDisk(path.dirname(draft))) continue;
      make(draft);
      if (renamed(draft, file)) return;
    } finally {
      fs.rmSync(draft === inStore ? draft : path.dirname(draft), { recursive: true, force: true });
    }
  }
  throw new CtxError(`${file} is a mount point, and cannot be replaced.`);
}

export const copyEntry = (host: Host, from: string, to: string): void =>
  placeWhole(host, to, (draft) =>
    fs.cpSync(from, draft, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true }),
  );

/** Between two disks, the original goes only once the copy is whole. */
export function moveEntry(host: Host, from: string, to: string): void {
  if (renamed(from, to)) return;
  copyEntry(host, from, to);
  fs.rmSync(from, { recursive: true });
}
