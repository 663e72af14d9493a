import { beforeAll, expect, it } from 'vitest';
import { judgeCall } from '../support/judge.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();

beforeAll(() =>
  world.editRegistry((registry) => {
    const command = ['make release*', 'git bisect', './scripts/wipe.sh'];
    registry.rules = { 'own.release': { command, reason: 'releases go through CI.', instead: 'push a tag.' } };
  }),
);

it.each(['make release-eu', 'sudo /usr/bin/make -j4 release', 'git -C src bisect start', 'scripts/wipe.sh --all'])(
  'stops %s with its own words',
  async (command) => {
    expect((await judgeCall(world, command)).denial).toContain('Why: releases go through CI.\nInstead: push a tag.');
  },
);

it.each(['make test', 'echo make release', 'git log --grep bisect', 'cat scripts/wipe.sh'])(
  'passes %s',
  async (command) => {
    expect((await judgeCall(world, command)).denial).toBeUndefined();
  },
);
