import { expect, test } from 'vitest';
import { applyEdit } from '../../../src/install/edits.ts';
import { planUnwireShells, startupLineAddition } from '../../../src/install/shell/startup.ts';
import { openTerminal } from '../../support/terminal.ts';
import { isInstalled, useWorld } from '../../support/world.ts';

const world = useWorld();

test.for(['bash', 'zsh', 'fish'])('in %s, Tab completes and the picker switches the shell', async (shell, { skip }) => {
  skip(!isInstalled('tmux') || !isInstalled(shell), `needs tmux and ${shell}`);
  startupLineAddition(world.host(), shell).forEach(applyEdit);
  // Without these, fish reads every manual page at its first start, and Debian's zsh runs compinit by itself.
  world.write('~/.local/share/fish/generated_completions/none.fish', '');
  world.write('~/.zshenv', 'skip_global_compinit=1');
  const terminal = openTerminal(world, shell);
  await terminal.run('echo "up $HOME"', 'up /');

  terminal.type('ctx swi\tglo\t--js\t');
  await terminal.shows('ctx switch globex-shop --json');
  terminal.press('C-u');
  terminal.type('ctx add --context per\t--no-shared READ\t');
  await terminal.shows('--context personal --no-shared README.md');
  terminal.press('C-u');

  await terminal.run('ctx switch', /Switch to.*queue/s);
  terminal.type('shop');
  await terminal.shows('1 match');
  terminal.press('Enter');
  await terminal.shows('Switched to globex-shop');
  await terminal.run('echo "[$CLOUDSDK_CORE_PROJECT]"; pwd', /\[globex-prod\]\n.*globex\/shop/);
});

test.each([
  ['', '', ''],
  ['a\n', '', 'a\n'],
  ['a', '', 'a'],
  ['a', 'later\n', 'a\nlater\n'],
  ['a\r\n', 'later\n', 'a\r\nlater\n'],
])('the start-up line leaves %j, with %j added after it, as %j', (original, later, restored) => {
  world.write('~/.bashrc', original);
  startupLineAddition(world.host(), 'bash').forEach(applyEdit);
  world.write('~/.bashrc', world.read('~/.bashrc') + later);
  for (const { edits } of planUnwireShells(world.host())) edits.forEach(applyEdit);
  expect(world.read('~/.bashrc')).toBe(restored);
});
