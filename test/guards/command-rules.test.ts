import { verdicts } from '../support/verdicts.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
const command = ['make release*', 'git bisect', './scripts/wipe.sh'];
const rules = { 'own.release': { command, reason: 'releases go through CI.', instead: 'push a tag.' } };

verdicts(
  world,
  "a user's own rule",
  { registry: { rules }, says: 'Why: releases go through CI.\nInstead: push a tag.' },
  {
    'own.release': [
      'make release-eu',
      'sudo /usr/bin/make -j4 release',
      'git -C src bisect start',
      'scripts/wipe.sh --all',
    ],
    passes: ['make test', 'echo make release', 'git log --grep bisect', 'cat scripts/wipe.sh'],
  },
);
