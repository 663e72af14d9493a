// A command in the parent can discard work in each of its submodules.
import { checkoutAt } from '../../../git/checkout.ts';
import { readText } from '../../../support/files.ts';
import { parseOptions } from '../../../support/options.ts';
import { isInside } from '../../../support/paths.ts';
import type { GitCall, GitReader } from '../invocation.ts';
import { checkoutOf } from '../invocation.ts';
import { discard } from './discards.ts';

function submodulesOf(git: GitCall): string[] {
  const root = checkoutOf(git)?.root;
  const listed = (root && readText(`${root}/.gitmodules`)) ?? '';
  return [...listed.matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm)]
    .map(([, folder]) => git.call.path(`${root}/${folder}`))
    .filter((folder) => checkoutAt(folder));
}

export const submodule: GitReader = (git) => {
  const { call } = git;
  const [action, ...rest] = parseOptions(git.args, { stopAtOperand: true }).operands;
  if (action === 'foreach') {
    const command = parseOptions(rest, { stopAtOperand: true }).operands;
    for (const cwd of submodulesOf(git)) {
      if (command.length === 1) call.script(command.join(''), { cwd });
      else call.run(command, { cwd });
    }
    return;
  }
  const options = parseOptions(rest, { valued: '-j --jobs --depth --reference', flags: '--force' });
  if ((action !== 'deinit' && action !== 'update') || !options.has('-f', '--force')) return;
  const isNamed = (folder: string): boolean => options.operands.some((word) => isInside(folder, call.path(word)));
  for (const cwd of submodulesOf(git).filter((folder) => options.operands.length === 0 || isNamed(folder))) {
    const inside = { ...git, site: { ...git.site, cwd, path: cwd, globalArgs: [] } };
    discard(inside, [], { command: `submodule ${action} --force`, resets: 'both' });
    if (action === 'deinit') call.run(['git', 'clean', '-fd'], { cwd });
  }
};
