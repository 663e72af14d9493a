// The files in a repo that ctx guards by, and that are of no use if it cannot read them.
import path from 'node:path';
import type { Repo } from '../../registry/types.ts';
import { listZoneFiles } from '../../scan/values/zone-files.ts';
import { isMisread } from '../../support/content.ts';
import { readText, statOf } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { MEGABYTE } from '../../support/units.ts';
import type { Check, Examination } from './check.ts';

function isUnreadable(file: string): boolean {
  const text = readText(file, MEGABYTE);
  return text === undefined ? statOf(file)?.isFile() === true : isMisread(text.replace(/(^|\s)#.*/g, ''));
}

function checksOf(repo: Repo, host: Host): Check[] {
  const { secrets, withheldZones } = listZoneFiles(repo, host);
  const envFiles = secrets.filter((file) => /(^|[./])env(rc)?(\.|$)/.test(file) && !withheldZones.includes(file));
  const withheld = withheldZones.map(
    (file): Check => ({
      id: 'repo.unreadable',
      status: 'warn',
      subject: repo.name,
      message: `ctx may not read ${file}, so it knows only the secrets that it saw there earlier, if any.`,
      fix: 'Make it readable for your user.',
      isGap: true,
    }),
  );
  const misread = ['.claude/protected.txt', ...envFiles]
    .filter((file) => isUnreadable(path.join(repo.path, file)))
    .map(
      (file): Check => ({
        id: 'repo.text',
        status: 'warn',
        subject: repo.name,
        message: `${file} is not readable UTF-8 text of at most 1 MB, so ctx may not know all that it lists.`,
        fix: 'Save it as UTF-8.',
        isGap: true,
      }),
    );
  return [...withheld, ...misread];
}

export const savedFileChecks = ({ host, registry }: Examination): Check[] =>
  registry.repos.flatMap((repo) => checksOf(repo, host));
