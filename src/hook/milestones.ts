// The commits, pushes and deploys of a call, as fields for the log.
import { isDeployChange } from '../core/effects/deploy.ts';
import type { Effect } from '../core/effects/index.ts';
import { isKnown } from '../core/unknown.ts';
import { isRebasing, looseTipOf } from '../git/checkout.ts';
import { shortRef } from '../git/refs.ts';
import { withoutCredentials } from '../git/remote-url.ts';
import { governingEntry } from '../guards/deploy/entries.ts';
import type { Facts } from '../guards/index.ts';
import type { Milestone } from '../state/log.ts';

const known = (text: string | undefined): string | undefined => (text && isKnown(text) ? text : undefined);

function milestoneOf(effect: Effect, facts: Facts): Milestone | undefined {
  switch (effect.kind) {
    case 'commit': {
      const [checkout, branch] = [facts.placeOf(effect.place)?.innermost, known(effect.branch)];
      if (checkout && isRebasing(checkout.gitDir)) return undefined;
      return { kind: 'commit', what: branch, onto: checkout && branch && looseTipOf(checkout, branch) };
    }
    case 'push': {
      const refs = effect.updates.map(({ ref, how }) => `${how === 'delete' ? ':' : ''}${shortRef(ref)}`);
      if (refs.length === 0) return undefined;
      return { kind: 'push', what: known(refs.join(' ')), to: known(withoutCredentials(effect.remote)) };
    }
    case 'deploy': {
      if (!isDeployChange(effect.action)) return undefined;
      const { command, platform } = effect;
      return { kind: 'deploy', what: known(command.join(' ')), platform, to: known(facts.deploy.sureTargetOf(effect)) };
    }
    case 'publish':
      return effect.of === 'content' ? undefined : { kind: 'deploy', what: effect.summary };
    case 'run':
    case 'tool': {
      const entry = governingEntry(effect, facts)?.entry;
      if (!entry) return undefined;
      if ('command' in entry) return { kind: 'deploy', what: entry.command };
      return { kind: 'deploy', platform: entry.platform, to: entry.target };
    }
    default:
      return undefined;
  }
}

/** What a script does only under a condition that ctx cannot decide is left out. */
export function milestonesOf(facts: Facts): Milestone[] {
  const all = facts.effects.flatMap((effect) => {
    const milestone = effect.origin?.isCertain === false ? undefined : milestoneOf(effect, facts);
    if (!milestone) return [];
    const place = facts.placeOf(effect.place);
    return { ...milestone, repo: place?.repo?.name, context: place?.context };
  });
  return [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
}
