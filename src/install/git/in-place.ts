// The usual wiring: a block at the top of each script in .git/hooks.
import path from 'node:path';
import { GIT_HOOKS, type GitHookName } from '../../git/checkout.ts';
import { entryOf, listFolder, readText } from '../../support/files.ts';
import { editFile, type FileEdit } from '../edits.ts';
import { hasBlock, withoutBlock } from './block.ts';
import { slotOf } from './layout.ts';
import { sourcesRc, withoutRcLine } from './lefthook.ts';
import { editScript, SHEBANG } from './script-file.ts';
import { type ScriptOptions, withCheck } from './scripts.ts';

const LFS_SCRIPT = /^#!\/bin\/sh\n.*git-lfs.*\ngit lfs pre-push "\$@"\s*$/;

function removeFrom(file: string): FileEdit[] {
  const script = entryOf(file)?.isFile() ? (readText(file) ?? '') : '';
  if (!hasBlock(script) && withoutRcLine(script) === script) return [];
  return editFile(file, (text = '') => {
    const rest = withoutRcLine(withoutBlock(text));
    return rest === SHEBANG ? undefined : rest;
  });
}

/** pre-commit and lefthook move a script that is in their way to these names. */
const filesOf = (folder: string, hook: string): string[] =>
  ['', '.legacy', '.old'].map((suffix) => path.join(folder, hook + suffix));

function wireHook(folder: string, options: ScriptOptions, hook: GitHookName): FileEdit[] {
  const slot = slotOf(folder, hook);
  // `git lfs install` fails if its script was changed, so that script is left alone where a config hook runs ctx.
  const isCovered = (script: string): boolean => sourcesRc(script) || (options.configHooks && LFS_SCRIPT.test(script));
  return [
    ...editScript(slot, (script) => (isCovered(script) ? script : withCheck(options, hook, withoutRcLine(script)))),
    ...filesOf(folder, hook).flatMap((file) => (file === slot ? [] : removeFrom(file))),
  ];
}

export const wireInPlace = (folder: string, options: ScriptOptions): FileEdit[] =>
  GIT_HOOKS.flatMap((hook) => wireHook(folder, options, hook));

/** Also cleans lefthook's other scripts, since all of them source its `rc` file. */
export const unwireInPlace = (folder: string): FileEdit[] =>
  listFolder(folder).flatMap(({ name }) => removeFrom(path.join(folder, name)));
