// Jujutsu has settings of its own, so the identity that git is given does not reach it.

import path from 'node:path';
import type { Call } from '../../shell/call.ts';
import { attempt } from '../../support/errors.ts';
import { type Fields, isFields } from '../../support/fields.ts';
import { isFolder, listFolder, readText } from '../../support/files.ts';
import { parseToml } from '../../support/formats.ts';
import { expandHome, isInside, realPath } from '../../support/paths.ts';

const tomlFilesAt = (entry: string): string[] =>
  isFolder(entry)
    ? listFolder(entry)
        .flatMap(({ name }) => (name.endsWith('.toml') ? path.join(entry, name) : []))
        .sort()
    : [entry];

/** The later ones win. */
function settingsFiles({ env, host }: Call, root: string): string[] {
  const folder = `${env.XDG_CONFIG_HOME || `${host.home}/.config`}/jj`;
  const users = env.JJ_CONFIG?.split(':') ?? [
    `${host.home}/.jjconfig.toml`,
    `${folder}/config.toml`,
    `${folder}/conf.d`,
  ];
  const id = readText(`${root}/.jj/repo/config-id`)?.trim();
  return [...users.flatMap(tomlFilesAt), id ? `${folder}/repos/${id}/config.toml` : `${root}/.jj/repo/config.toml`];
}

/** A file's table and its scopes, as far as their conditions on the folder hold. Any other condition is taken not to. */
function tablesFor(table: unknown, root: string, home: string): Fields[] {
  if (!isFields(table)) return [];
  const holds = ([condition, folders]: [string, unknown]): boolean =>
    /^(repositories|workspaces)$/.test(condition) &&
    [folders].flat().some((folder) => isInside(root, realPath(expandHome(String(folder), home))));
  if (isFields(table['--when']) && !Object.entries(table['--when']).every(holds)) return [];
  return [table, ...[table['--scope']].flat().flatMap((scope) => tablesFor(scope, root, home))];
}

/** A setting such as `user.email`, from the files. */
export function storedSetting(call: Call, root: string, section: string, key: string): unknown {
  return settingsFiles(call, root)
    .flatMap((file) =>
      tablesFor(
        attempt(() => parseToml(readText(file) ?? '')),
        root,
        call.host.home,
      ),
    )
    .map((table) => (isFields(table[section]) ? table[section][key] : undefined))
    .findLast((value) => value !== undefined);
}
