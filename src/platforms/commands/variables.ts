import type { Call } from '../../shell/call.ts';
import { platformNamedBy } from '../shared/vocabulary.ts';

/** A variable that names a target steers any program that gets it, through the platform's libraries. */
export function noteTargetVariables(call: Call): void {
  for (const [variable, target] of Object.entries(call.assigned)) {
    const platform = platformNamedBy(variable);
    if (!platform || !target) continue;
    const isNoted = call.earlier.some(
      (effect) =>
        effect.kind === 'deploy' &&
        effect.action === 'assign' &&
        effect.platform === platform &&
        effect.hints.target === target,
    );
    if (isNoted) continue;
    const site = { path: call.path('.'), env: {} };
    const summary = `set ${variable}`;
    call.emit({
      kind: 'deploy',
      action: 'assign',
      platform,
      command: [variable],
      ...site,
      hints: { target },
      summary,
      readOnly: true,
    });
  }
}
