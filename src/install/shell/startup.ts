// The line that turns shell integration on, and the start-up file where it belongs.

import path from 'node:path';
import { readText } from '../../support/files.ts';
import { type Host, xdgFolder } from '../../support/host.ts';
import { editFile, type FileEdit } from '../edits.ts';
import { planStep, type Step } from '../step.ts';
import { SHELLS, type ShellName } from './dialects.ts';

export const loginShell = (host: Host): ShellName | undefined =>
  SHELLS.find((shell) => shell === path.basename(host.env.SHELL ?? ''));

export const startupLine = (shell: ShellName): string =>
  shell === 'fish' ? 'ctx shell-init fish | source' : `eval "$(ctx shell-init ${shell})"`;

export function startupFile({ env, home }: Host, shell: ShellName): string {
  if (shell === 'fish') return path.join(xdgFolder(env, 'XDG_CONFIG_HOME', '.config'), 'fish/config.fish');
  return shell === 'zsh' ? path.join(env.ZDOTDIR || home, '.zshrc') : path.join(home, '.bashrc');
}

export const hasStartupLine = (host: Host, shell: ShellName): boolean =>
  /^[^#\n]*\bctx shell-init\b/m.test(readText(startupFile(host, shell)) ?? '');

/** It does nothing once ctx is gone. */
function block(shell: ShellName): string {
  const guarded =
    shell === 'fish'
      ? `if command -q ctx; ${startupLine(shell)}; end`
      : `if command -v ctx >/dev/null; then ${startupLine(shell)}; fi`;
  return `# Added by ctx init; ctx uninstall removes it.\n${guarded}\n`;
}

/** The block follows a line feed of its own in a file that existed, so that its removal can tell the two cases apart. */
export const startupLineAddition = (host: Host, shell: ShellName): FileEdit[] =>
  editFile(startupFile(host, shell), (text) => (text === undefined ? block(shell) : `${text}\n${block(shell)}`));

function withoutBlock(text: string, added: string): string | undefined {
  if (text === added) return undefined;
  const at = text.indexOf(added);
  const [before, after] = [text.slice(0, at), text.slice(at + added.length)];
  const joinsTwoLines = after !== '' && /[^\n]\n$/.test(before);
  return (joinsTwoLines ? before : before.replace(/\n$/, '')) + after;
}

/** The edit that takes out what `ctx init` added. A line that the user wrote stays. */
const startupLineRemoval = (host: Host, shell: ShellName): FileEdit[] =>
  readText(startupFile(host, shell))?.includes(block(shell))
    ? editFile(startupFile(host, shell), (text = '') => withoutBlock(text, block(shell)))
    : [];

/** Takes out the line that `ctx init` added to a start-up file. */
export const planUnwireShells = (host: Host): Step[] =>
  SHELLS.map((shell) =>
    planStep({ kind: 'shell', name: shell, place: startupFile(host, shell) }, () => ({
      edits: startupLineRemoval(host, shell),
    })),
  );
