import { pathText } from '../../support/paths.ts';
import { onOneLine } from '../../support/text.ts';
import { showUnknown } from '../unknown.ts';
import type { Target } from './files.ts';
import { type Effect, pathOf } from './index.ts';

const WRITE_VERBS = {
  replace: 'write',
  edit: 'edit',
  append: 'append to',
  create: 'create',
  permissions: 'change the permissions of',
  generate: 'write under',
};

function describe(effect: Effect, show: (path: string) => string): string {
  const target = ({ path, select }: Target): string => (select ? `files under ${show(path)}` : show(path));
  if (effect.summary) return effect.summary;
  switch (effect.kind) {
    case 'read':
      return `${effect.use === 'show' ? 'read' : effect.use} ${target(effect)}`;
    case 'write':
      return `${WRITE_VERBS[effect.how]} ${target(effect)}`;
    case 'delete':
      return `${effect.movedTo ? 'move' : 'delete'} ${target(effect)}`;
    case 'run':
      return `run ${effect.by.argv[0]}`;
    case 'tool':
      return `call ${effect.name}`;
    case 'git-change':
      return `git ${effect.command} in ${show(effect.site.path)}`;
    case 'connect':
      return `connect to ${effect.host}`;
    case 'send':
      return `send ${effect.what}`;
    case 'bypass':
      return `step around the guard with ${effect.what}`;
    default: {
      const path = pathOf(effect);
      return `${effect.kind.replaceAll('-', ' ')}${path ? ` in ${show(path)}` : ''}`;
    }
  }
}

/** One line for each distinct effect, for a person. */
export function describeEffects(effects: readonly Effect[], home: string): string[] {
  const told = effects.filter(({ kind }) => kind !== 'unread');
  return [...new Set(told.map((effect) => onOneLine(showUnknown(describe(effect, (path) => pathText(path, home))))))];
}
