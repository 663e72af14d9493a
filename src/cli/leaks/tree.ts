// The files on disk that a scan covers.
import fs from 'node:fs';
import path from 'node:path';
import type { AddedFile } from '../../git/changes.ts';
import { runGit } from '../../git/run.ts';
import { MAX_FILE_BYTES, scannable } from '../../support/content.ts';
import { entryOf, listFolder, readBytes } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';

function* walk(folder: string): Generator<string> {
  for (const entry of listFolder(folder)) {
    const file = path.join(folder, entry.name);
    if (!entry.isDirectory()) yield file;
    else if (entry.name !== '.git') yield* walk(file);
  }
}

/** What git tracks or would add. In a folder that git ignores or does not know, every file. */
export function filesUnder(host: Host, folder: string): string[] {
  const listed = runGit(host, folder, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  if (!listed) return [...walk(folder)];
  return [...new Set(listed.split('\0'))]
    .filter(Boolean)
    .sort()
    .flatMap((name) => {
      const file = path.resolve(folder, name);
      const entry = entryOf(file);
      // Git lists a submodule or a nested repository as one entry.
      if (entry?.isDirectory()) return file === folder ? [] : filesUnder(host, file);
      return entry ? file : [];
    });
}

/** As in git, a symlink's content is the path that it points to. */
export function readContent(file: string): Pick<AddedFile, 'text' | 'skipped'> {
  const entry = entryOf(file);
  if (entry?.isSymbolicLink()) return { text: fs.readlinkSync(file) };
  if (entry && entry.size > MAX_FILE_BYTES) return { text: '', skipped: 'too-large' };
  const bytes = readBytes(file, MAX_FILE_BYTES);
  return bytes ? scannable(bytes) : { text: '', skipped: 'unreadable' };
}
