import { paragraphs } from '../../clients/reply.ts';
import type { Answer, EventOf } from '../../clients/types.ts';
import { settingsFor } from '../../registry/lookup.ts';
import { claimSwitch } from '../../session/branches.ts';
import { briefing } from '../../session/briefing.ts';
import { noteSavedOutput } from '../../session/loose-files.ts';
import { followSession } from '../../session/pinning.ts';
import { reportPath } from '../../session/reports.ts';
import { confirmShellMove } from '../../session/shell-folder.ts';
import type { Situation } from '../../session/situation.ts';
import { noteEdited } from '../../session/unverified.ts';
import { attempt } from '../../support/errors.ts';
import { entryOf } from '../../support/files.ts';
import { formatFiles } from './format.ts';
import { screenOutput } from './masking.ts';
import { effectsOf } from './pre-tool.ts';
import { logSandboxedGit } from './sandboxed-git.ts';
import { noteStarted } from './started.ts';

/** Only such a line is worth reading a second time. */
const STARTS_OR_REMOVES = /\b(docker|podman|nerdctl|kubectl|oc)\b/;

function afterMove(situation: Situation, folder: string): string | undefined {
  const actor = followSession(situation, folder);
  return actor === situation.actor ? undefined : briefing({ ...situation, actor });
}

function whereReportIs({ host, loaded, actor }: Situation, subagent: string): string | undefined {
  if (!actor.session || !settingsFor(loaded.registry, actor.scope).subagentReports) return undefined;
  return `When this subagent has finished, its report is in ${reportPath(host, actor.session, subagent)}`;
}

/** Any program may switch the branch, so a switch while the call ran is taken for its doing. */
function noteOwnSwitch({ host, owners, actor: { session, lastCall = Infinity } }: Situation): void {
  const checkout = owners.placeOf(host.cwd).innermost;
  const switchedAt = checkout && entryOf(`${checkout.gitDir}/HEAD`)?.mtimeMs;
  if (session && switchedAt && switchedAt >= lastCall) claimSwitch(host, session, checkout);
}

export async function afterTool(situation: Situation, event: EventOf<'post-tool'>): Promise<Answer> {
  // Output is masked even if the call that made it cannot be read.
  const tool = attempt(event.tool);
  const screened = screenOutput(situation, event.output, tool);
  attempt(() => noteSavedOutput(situation, event.output));

  const shell = tool?.shell;
  if (shell?.lasting) attempt(() => confirmShellMove(situation, shell.command));
  const edited = (tool?.effects ?? []).flatMap((effect) => (effect.kind === 'write' ? effect.path : []));
  attempt(() => noteEdited(situation, edited));
  if (tool?.shell || tool?.name.startsWith('mcp__')) attempt(() => noteOwnSwitch(situation));
  const line = tool?.shell?.command ?? '';
  if (tool && STARTS_OR_REMOVES.test(line))
    attempt(() => noteStarted(situation, effectsOf(tool, situation), line, event.output));
  const hasFormat = edited.some((file) => situation.owners.placeOf(file).repo?.format);
  const context = paragraphs(
    screened.context,
    shell && attempt(() => logSandboxedGit(situation, event.agent)),
    hasFormat ? await formatFiles(situation, edited) : undefined,
    event.movedTo && afterMove(situation, event.movedTo),
    event.delegate && whereReportIs(situation, event.delegate),
  );
  return { ...screened, context };
}
