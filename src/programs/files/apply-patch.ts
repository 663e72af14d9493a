// The `*** Begin Patch` format of Codex's apply_patch, in which one patch names any number of files.

import type { FileEffect, Replacement } from '../../core/effects/files.ts';
import type { Host } from '../../support/host.ts';
import { realEntry } from '../../support/paths.ts';
import { absoluteArgument, resolveArgument } from '../../support/tool-arguments.ts';

interface Section {
  verb: string;
  file: string;
  movedTo?: string;
  added: string[];
  removed: string[];
  hunks: Replacement[];
}

export const isPatch = (text: string): boolean => /^\s*\*\*\* Begin Patch/.test(text);

function addLine({ added, removed, hunks }: Section, line: string): void {
  const [mark = ' ', text] = [line[0], line.slice(1)];
  if (mark === '+') added.push(text);
  if (mark === '-') removed.push(text);
  if (mark === '@' || hunks.length === 0) hunks.push({ before: '', after: '' });
  const hunk = hunks.at(-1) as Replacement;
  if (' -'.includes(mark)) hunk.before += `${text}\n`;
  if (' +'.includes(mark)) hunk.after += `${text}\n`;
}

function sectionsOf(patch: string): Section[] {
  const sections: Section[] = [];
  for (const line of patch.trimEnd().split(/\r?\n/)) {
    const current = sections.at(-1);
    // A header may be indented, but inside an update one leading space marks a line of context.
    const isContext = current?.verb === 'Update File' && /^ \S/.test(line);
    const [, verb, file] = /^\*\*\* ((?:Add|Update|Delete) File|Move to): *(.+)/.exec(line.trim()) ?? [];
    if (verb && file && !isContext) {
      if (verb === 'Move to' && current) current.movedTo = file;
      else sections.push({ verb, file, added: [], removed: [], hunks: [] });
    } else if (current) addLine(current, line);
  }
  return sections;
}

export function patchEffects(patch: string, cwd: string, host: Host): FileEffect[] {
  return sectionsOf(patch).flatMap(({ verb, file, movedTo, added, removed, hunks }): FileEffect[] => {
    const [path, entry] = [resolveArgument(file, cwd, host), realEntry(absoluteArgument(file, cwd, host))];
    if (verb === 'Delete File') return [{ kind: 'delete', path: entry }];
    const text = added.map((line) => `${line}\n`).join('');
    if (verb === 'Add File') return [{ kind: 'write', path, how: 'replace', text }];
    const replacements = hunks.filter(({ before, after }) => before !== after);
    const edit: FileEffect = { kind: 'write', path, how: 'edit', text, oldText: removed.join('\n'), replacements };
    const to = movedTo && resolveArgument(movedTo, cwd, host);
    if (!to || to === path) return [edit];
    return [
      edit,
      { kind: 'delete', path: entry, movedTo: to },
      { kind: 'write', path: to, how: 'replace', from: [path] },
    ];
  });
}
