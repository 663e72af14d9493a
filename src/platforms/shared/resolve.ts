// Finds a command's target offline, the way its program would: options, then variables, then config files.
import type { DeployEffect, Platform } from '../../core/effects/deploy.ts';
import type { Effect } from '../../core/effects/index.ts';
import { isKnown } from '../../core/unknown.ts';
import { CtxError } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';
import { RESOLVERS } from '../index.ts';
import { ConfigFiles } from './config-files.ts';
import { type Invocation, Lookup } from './lookup.ts';
import type { DeployTarget } from './types.ts';

const unresolved = (doubt: string): DeployTarget => ({ names: [], from: 'nothing', doubt });

export function lookupFor(host: Host, platform: Platform, invocation: Invocation, earlier: readonly Effect[]): Lookup {
  const files = new ConfigFiles(host.home, earlier);
  const storeOf = (each: Invocation): string | undefined =>
    RESOLVERS[platform].selectionStore?.(new Lookup(host, each, files, () => undefined));
  const isSelection = (effect: Effect): effect is DeployEffect =>
    effect.kind === 'deploy' &&
    effect.action === 'select' &&
    effect.platform === platform &&
    storeOf(effect) === storeOf(invocation);
  return new Lookup(host, invocation, files, () => {
    const selection = earlier.findLast(isSelection);
    const before = selection ? earlier.slice(0, earlier.indexOf(selection)) : [];
    return selection && { ...resolveTarget(host, platform, selection, before), from: selection.command.join(' ') };
  });
}

/** `earlier` holds the effects that come before the command in its line. */
export function resolveTarget(
  host: Host,
  platform: Platform,
  invocation: Invocation,
  earlier: readonly Effect[] = [],
): DeployTarget {
  try {
    const target = RESOLVERS[platform].resolve(lookupFor(host, platform, invocation, earlier));
    if (!target) return unresolved('no option, variable or config file chooses one');
    const { redirectedBy } = invocation.hints;
    if (redirectedBy) return { ...target, doubt: `${redirectedBy} overrides it` };
    return target.names.every(isKnown) ? target : { doubt: 'its name is only known when the line runs', ...target };
  } catch (error) {
    if (error instanceof CtxError) return unresolved(error.message);
    throw error;
  }
}
