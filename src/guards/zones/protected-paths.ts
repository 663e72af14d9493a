import { type DeleteEffect, isCertain, type WriteEffect } from '../../core/effects/files.ts';
import { defineRule, type Rule } from '../../core/rule.ts';
import { listEntry } from '../../registry/lookup.ts';
import type { Found, ZoneFacts } from './facts.ts';

function protectedTarget(effect: WriteEffect | DeleteEffect, facts: ZoneFacts): Found<string> | undefined {
  const what = facts.files.protectionOf(effect.path);
  if (what) return { path: effect.path, what };
  if (!effect.recursive || !isCertain(effect)) return undefined;
  // Removing a whole worktree leaves the protected files of the repo as they are.
  const isWhole =
    !effect.select && (effect.kind === 'delete' || !effect.from) && facts.placeOf(effect.path)?.root === effect.path;
  return isWhole ? undefined : facts.files.protectionUnder(effect);
}

const change: Rule<ZoneFacts> = defineRule({
  id: 'path.protected',
  tier: 'deny',
  title: 'a change to a protected path',
  on: ['write', 'delete'],
  inScripts: 'house-rule',
  check(effect, facts) {
    const found = protectedTarget(effect, facts);
    if (!found) return undefined;
    const { folder, repo = folder } = facts.placeOf(found.path) ?? {};
    const index = repo?.protectedPaths.indexOf(found.what) ?? -1;
    return {
      why: `${facts.show(found.path)} is protected (${found.what}): it may be read but not changed.`,
      instead: 'leave it as it is, and tell the user what should change.',
      ...(repo && index >= 0
        ? { source: listEntry(facts.registry, repo, 'protectedPaths', index) }
        : { detail: 'It is listed in .claude/protected.txt.' }),
    };
  },
  stops: [
    'echo "select 1;" >> migrations/001.sql',
    'mv migrations old',
    'find . -name "*.sql" -exec sed -i s/int/bigint/ {} +',
    { call: 'rm README.md', given: 'mkdir .claude; echo "*.md  # written by hand" > .claude/protected.txt' },
  ],
  passes: [
    'cat migrations/001.sql',
    'cp migrations/001.sql src/schema.sql',
    'find . -name "*.ts" -exec sed -i s/1/2/ {} +',
  ],
});

export const protectedPathRules = [change];
