import fs from 'node:fs';
import path from 'node:path';
import type { GitHookName } from '../../git/checkout.ts';
import { isRebasing, MESSAGE_NOTE } from '../../git/checkout.ts';
import { configValue, type GitConfig } from '../../git/config.ts';
import type { LoadedRegistry } from '../../registry/load.ts';
import { createScanner } from '../../scan/scanner.ts';
import { storeMessage } from '../../state/refused-messages.ts';
import { isFencedOff, runOf } from '../../state/runs.ts';
import { decode, MAX_FILE_BYTES } from '../../support/content.ts';
import { attempt, CtxError } from '../../support/errors.ts';
import { entryOf, readBytes } from '../../support/files.ts';
import { realPath } from '../../support/paths.ts';
import { formatSize } from '../../support/units.ts';
import type { HookRun } from './hook-run.ts';

const SCISSORS = ' ------------------------ >8 ------------------------';
/** Git puts the whole diff into the file under `commit -v`. */
const MAX_MESSAGE_BYTES = 8 * MAX_FILE_BYTES;

function commentPrefix(config: GitConfig, lines: readonly string[]): string {
  const chosen = config.findLast(([key]) => key === 'core.commentchar' || key === 'core.commentstring')?.[1] ?? '#';
  // With `auto`, git's template has lines that consist of just the character it chose.
  return chosen === 'auto' ? (lines.findLast((line) => /^[#;@!$%^&|:]$/.test(line)) ?? '#') : chosen;
}

/** Hooks get the text before git's clean-up. This is what will be stored of it. */
function cleaned(text: string, config: GitConfig, wasEdited: boolean): string {
  const lines = text.split(/\r?\n/);
  const prefix = commentPrefix(config, lines);
  // A hook cannot see `--cleanup` on git's command line. The push checks the stored text.
  const mode = configValue(config, 'commit.cleanup') ?? 'default';
  // Only git's own scissors line cuts the message. A comment follows it, which tells it from a typed one.
  const cut = lines.findIndex((line, index) => line === prefix + SCISSORS && lines[index + 1]?.startsWith(prefix));
  const kept = wasEdited && cut >= 0 ? lines.slice(0, cut) : lines;
  const dropsComments = mode === 'strip' || (mode === 'default' && wasEdited);
  return (dropsComments ? kept.filter((line) => !line.startsWith(prefix)) : kept).join('\n').trimEnd();
}

/** Git tells its hooks that no editor runs by naming `:` as the editor. */
export const usesEditor = ({ host }: HookRun): boolean => host.env.GIT_EDITOR !== ':';

export function readMessage({ args: [file], site }: HookRun): string {
  if (!file) throw new CtxError('git named no message file');
  const bytes = readBytes(path.resolve(site.cwd, file), MAX_MESSAGE_BYTES);
  if (!bytes) throw new CtxError(`${file} is unreadable, or larger than ${formatSize(MAX_MESSAGE_BYTES)}`);
  return decode(bytes);
}

export function storedMessage(run: HookRun): string {
  const text = readMessage(run);
  const mayHaveComments = /^[^\w\s]/m.test(text);
  return cleaned(text, mayHaveComments ? run.repository.config() : [], usesEditor(run));
}

/** Takes away the last note for commit-msg's script, and leaves a new one if the message in hand passes. */
export function notePassedMessage({ host, gitDir, site, args: [file = ''] }: HookRun, passes: () => boolean): void {
  const note = path.join(gitDir, MESSAGE_NOTE);
  if (isFencedOff(runOf(host), note, 'change')) return;
  if (entryOf(note)) fs.unlinkSync(note);
  if (passes()) fs.copyFileSync(path.resolve(site.cwd, file), note, fs.constants.COPYFILE_EXCL);
}

/** Saves a refused commit's message, which git would overwrite on the next attempt. Returns the file. */
export function keepMessage(run: HookRun, hook: GitHookName): string | undefined {
  const isTyped = hook === 'prepare-commit-msg' && run.args[1] === 'message' && !isRebasing(run.gitDir);
  if (hook !== 'commit-msg' && !isTyped) return undefined;
  return attempt(() => storeMessage(run.host, run.gitDir, `${storedMessage(run)}\n`));
}

/**
 * Git leaves a refused message in its own folder, which may be handed over with the checkout. That of a refused `git
 * merge` or `git am` stays in git's folder until that command is finished or aborted.
 */
export function maskGitsMessage(run: HookRun, loaded: LoadedRegistry): void {
  const file = realPath(path.resolve(run.site.cwd, run.args[0] ?? ''));
  if (path.dirname(file) !== run.gitDir) return;
  const { name: repo, context } = run.owners.placeOf(run.site.path).repo ?? {};
  const scanner = createScanner(run.host, loaded, repo);
  const text = readMessage(run);
  const masked = scanner.maskNames(scanner.maskSecrets(text), { repo, context });
  if (masked !== text) fs.writeFileSync(file, masked);
}
