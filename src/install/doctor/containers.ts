import type { Repo } from '../../registry/types.ts';
import { statOf } from '../../support/files.ts';
import type { Check, Examination } from './check.ts';

const hasDevcontainer = ({ path }: Repo): boolean =>
  ['.devcontainer', '.devcontainer.json'].some((name) => statOf(`${path}/${name}`));

/** A container that mounts a repo has neither ctx nor its registry. */
export function containerChecks({ registry }: Examination): Check[] {
  const names = registry.repos.filter(hasDevcontainer).map(({ name }) => name);
  if (names.length === 0) return [];
  const message = `This install guards no agent or git command inside the devcontainer of ${names.join(', ')}.`;
  const fix = 'Run agents and git outside it, or run ctx init inside it too.';
  return [{ id: 'repo.container', status: 'warn', subject: 'Containers', message, fix, isGap: true }];
}
