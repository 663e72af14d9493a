import { paragraphs } from '../../clients/reply.ts';
import type { Answer, EventOf, ToolCall } from '../../clients/types.ts';
import { doneAsCall, type Effect } from '../../core/effects/index.ts';
import { isKnown } from '../../core/unknown.ts';
import { builtInRule } from '../../guards/index.ts';
import { checkGitWiring, hasGitHooks } from '../../install/wiring.ts';
import { isLeftOut } from '../../registry/left-out.ts';
import { zoneOf } from '../../registry/zones.ts';
import { briefing } from '../../session/briefing.ts';
import { noteWork } from '../../session/calls.ts';
import { noteLooseWrites } from '../../session/loose-files.ts';
import { afterFirstTouch, scopeOfFirstTouch } from '../../session/pinning.ts';
import { expectShellMove, shellFolder } from '../../session/shell-folder.ts';
import type { Actor, Situation } from '../../session/situation.ts';
import { noteGrantedRead } from '../../session/unmasked.ts';
import { noteWorkAhead } from '../../session/unverified.ts';
import { workOf } from '../../session/work.ts';
import { attempt } from '../../support/errors.ts';
import { once } from '../../support/memo.ts';
import { checkpointBefore } from '../checkpoints/schedule.ts';
import { findingsToTell } from '../denial.ts';
import { type Decision, enforce } from '../enforce.ts';
import { unscannedNote } from '../unscanned.ts';
import { withOffer } from './approval.ts';
import { refuseImports } from './imports.ts';
import { noteNotices } from './notices.ts';
import { readCommandLine } from './shell-line.ts';
import { instructedSubfolders } from './subfolders.ts';
import { uncheckedNote } from './unchecked.ts';
import { beforeFirstTouch } from './wrong-login.ts';

export function effectsOf({ name, shell, effects: deeds, isUnderstood }: ToolCall, situation: Situation): Effect[] {
  const { host, owners, actor } = situation;
  const isSilent = !isUnderstood && deeds.length === 0;
  const effects = [
    ...doneAsCall([name], host.cwd, isSilent ? [{ kind: 'unread', readOnly: true }] : deeds, isUnderstood),
  ];
  if (!shell) return effects;
  const lasting = actor.session ? shell.lasting : undefined;
  const cwd = (lasting?.resumes && shellFolder(situation)) || shell.cwd;
  const work = once(() => (actor.session ? workOf(host, actor.session) : undefined));
  return effects.concat(
    // No argument can hold a NUL, and a shell that reads one drops it.
    readCommandLine(shell.command.replaceAll('\0', ''), cwd, {
      host,
      shell: shell.program,
      isSecret: (file) => zoneOf(owners.placeOf(file), host) !== undefined,
      isHeldHost: owners.isHeldHost,
      isEnvFile: (file) => zoneOf(owners.placeOf(file), host)?.isEnvFile === true,
      isScratch: (file) => owners.placeOf(file).scratch,
      placeOf: (file) => owners.placeOf(file),
      hasAuthored: (file) => Boolean(work()?.callsWith('authored', file).length),
      // A sandbox may hide secret files from git's hooks, and their refusal gets its number late. So this hook goes first.
      hasGitHooks: (checkout) => hasGitHooks(host, checkout) && !situation.sandboxesCommands?.(),
      registry: situation.loaded.registry,
      owners,
      onEnd: lasting && ((end) => attempt(() => expectShellMove(situation, shell.command, cwd, end))),
    }),
  );
}

/** Judges a tool call before it runs. The host's `cwd` is the call's. */
export function judgeToolCall(
  situation: Situation,
  via: string,
  tool: ToolCall,
  effects: Effect[] = effectsOf(tool, situation),
): Decision & { effects: Effect[]; actor: Actor } {
  const { host, loaded, owners } = situation;
  const actor = afterFirstTouch(host, loaded.registry, owners, situation.actor, effects);
  const decision = enforce({ ...situation, actor }, { via, tool: tool.name, action: tool.action, effects });
  return { ...decision, effects, actor };
}

/** Git's hooks see what a commit or push really holds, so they must be in place before one runs. */
function wiringWarning({ host, loaded, owners }: Situation, effects: readonly Effect[]): string | undefined {
  for (const effect of effects) {
    if (effect.kind !== 'git-change' || !/^(commit|push)$/.test(effect.command) || !isKnown(effect.site.path)) continue;
    const place = owners.placeOf(effect.site.path);
    const { innermost, scratch } = place;
    if (!innermost || scratch || isLeftOut(host, place)) continue;
    const warning = attempt(() => checkGitWiring(host, loaded, innermost));
    if (warning) return warning;
  }
  return undefined;
}

export function beforeTool(before: Situation, event: EventOf<'pre-tool'>): Answer {
  const tool = event.tool();
  const effects = effectsOf(tool, before);
  const touched = scopeOfFirstTouch(before.host, before.loaded.registry, before.owners, before.actor, effects);
  const refused = touched && beforeFirstTouch(before, event, touched);
  if (refused?.denial) return refused;
  const { denial, unread, verdict, snapshot, label, actor, ...rest } = judgeToolCall(
    before,
    event.agent,
    tool,
    effects,
  );
  if (denial) {
    if (verdict.findings.some((finding) => finding.notice)) attempt(() => noteNotices(before, verdict.findings));
    // A denial that only informs lets the same call pass next time.
    const id = findingsToTell(verdict.findings, actor).every(({ notice }) => notice) ? undefined : rest.id;
    return (id && attempt(() => withOffer(before, event, denial, id))) || { denial };
  }

  const situation = { ...before, actor };
  const subfolders = instructedSubfolders(event, tool);
  const imports = tool.skill || subfolders.length ? refuseImports(situation, event, tool, subfolders) : {};
  if (imports.denial) return imports;

  // The verdict stands, whatever cannot be recorded.
  attempt(() => noteWork(situation, effects, snapshot));
  attempt(() => noteLooseWrites(situation, effects));
  attempt(() => noteWorkAhead(situation, effects));
  const shown = verdict.findings.flatMap(({ rule }) => builtInRule(rule)?.unmasksWhenAllowed ?? []);
  if (shown.length > 0) attempt(() => noteGrantedRead(situation, tool, shown));
  const notice = paragraphs(
    rest.notice,
    checkpointBefore(situation, tool, effects, { via: event.agent, label, snapshot }),
  );
  const hasJustBeenPinned = actor.session && actor.scope.source !== before.actor.scope.source;
  return {
    warning: paragraphs(
      wiringWarning(situation, effects),
      unscannedNote(effects),
      uncheckedNote(situation, tool, effects),
      unread,
      notice,
    ),
    context: paragraphs(hasJustBeenPinned ? attempt(() => briefing(situation)) : undefined, notice),
  };
}
