// The line that turns shell integration on, and the start-up file where it belongs.
import path from 'node:path';
import { readText } from '../../support/files.ts';
import { type Host, xdgFolder } from '../../support/host.ts';
import { editFile, type FileEdit } from '../edits.ts';
import { SHELLS, type Shell } from './dialects.ts';

export const loginShell = (host: Host): Shell | undefined =>
  SHELLS.find((shell) => shell === path.basename(host.env.SHELL ?? ''));

export const startupLine = (shell: Shell): string =>
  shell === 'fish' ? 'ctx shell-init fish | source' : `eval "$(ctx shell-init ${shell})"`;

export function startupFile({ env, home }: Host, shell: Shell): string {
  if (shell === 'fish') return path.join(xdgFolder(env, 'XDG_CONFIG_HOME', '.config'), 'fish/config.fish');
  return shell === 'zsh' ? path.join(env.ZDOTDIR || home, '.zshrc') : path.join(home, '.bashrc');
}

export const hasStartupLine = (host: Host, shell: Shell): boolean =>
  /^[^#\n]*\bctx shell-init\b/m.test(readText(startupFile(host, shell)) ?? '');

/** It does nothing once ctx is gone. */
function block(shell: Shell): string {
  const guarded =
    shell === 'fish'
      ? `if command -q ctx; ${startupLine(shell)}; end`
      : `if command -v ctx >/dev/null; then ${startupLine(shell)}; fi`;
  return `# Added by ctx init; ctx uninstall removes it.\n${guarded}\n`;
}

/** The block follows a line feed of its own in a file that existed, so that its removal can tell the two cases apart. */
export const startupLineAddition = (host: Host, shell: Shell): FileEdit[] =>
  editFile(startupFile(host, shell), (text) => (text === undefined ? block(shell) : `${text}\n${block(shell)}`));

function withoutBlock(text: string, added: string): string | undefined {
  if (text === added) return undefined;
  const at = text.indexOf(added);
  const [before, after] = [text.slice(0, at), text.slice(at + added.length)];
  const joinsTwoLines = after !== '' && /[^\n]\n$/.test(before);
  return (joinsTwoLines ? before : before.replace(/\n$/, '')) + after;
}

/** The edit that takes out what `ctx init` added. A line that the user wrote stays. */
export const startupLineRemoval = (host: Host, shell: Shell): FileEdit[] =>
  readText(startupFile(host, shell))?.includes(block(shell))
    ? editFile(startupFile(host, shell), (text = '') => withoutBlock(text, block(shell)))
    : [];
