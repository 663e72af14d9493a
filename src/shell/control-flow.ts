// Pipelines, conditions and loops. Whatever may run is followed, and only what surely cannot is skipped.

import { isKnown, UNKNOWN } from '../core/unknown.ts';
import { matchesWildcard } from '../support/patterns.ts';
import { negated } from './conditions.ts';
import type { Frame, Outcome, Shell } from './frame.ts';
import { MAX_EXPANSION, MAX_LOOP_COMMANDS } from './limits.ts';
import { derivedFrom, joinStreams, NO_INPUT, type Stream } from './stream.ts';
import type { AndOr, Case, For, If, Node, Pipeline, Select, While } from './syntax.ts';
import { expandFields, expandText } from './words.ts';

const forked = (frame: Frame): Frame => ({ ...frame, scope: frame.scope.fork() });

export function runSequence(nodes: readonly Node[], frame: Frame, shell: Shell): Outcome {
  const outcomes = nodes.map((node) => shell.run(node, frame));
  return { output: joinStreams(outcomes.map(({ output }) => output)), status: outcomes.at(-1)?.status };
}

export function runPipeline({ commands, prefixes }: Pipeline, frame: Frame, shell: Shell): Outcome {
  let outcome: Outcome = { output: frame.stdin };
  for (const command of commands) {
    outcome = shell.run(command, {
      scope: commands.length > 1 ? frame.scope.fork() : frame.scope,
      stdin: outcome.output,
    });
  }
  const isNegated = prefixes.filter(({ type }) => type === 'Negation').length % 2 === 1;
  return isNegated ? { ...outcome, status: negated(outcome.status) } : outcome;
}

export function runAndOr({ commands, operators }: AndOr, frame: Frame, shell: Shell): Outcome {
  const outputs: Stream[] = [];
  let status: Outcome['status'];
  for (const [index, command] of commands.entries()) {
    const runsAfter = index === 0 ? undefined : operators[index - 1] === '&&';
    if (runsAfter !== undefined && status === !runsAfter) continue;
    const isCertain = index === 0 || status === runsAfter;
    // After `||` comes the handling of a failure, and the line goes on as if there was none.
    const isFallback = runsAfter === false && !isCertain;
    const outcome = shell.run(command, isFallback ? forked(frame) : frame);
    outputs.push(isFallback ? { ...outcome.output, text: () => '' } : outcome.output);
    status = isCertain ? outcome.status : undefined;
  }
  return { output: joinStreams(outputs), status };
}

/** Runs each alternative from the same state, and keeps what they agree on. */
function runAlternatives(bodies: ReadonlyArray<Node | undefined>, frame: Frame, shell: Shell): Outcome {
  const [only] = bodies;
  if (bodies.length === 1) return only ? shell.run(only, frame) : { output: NO_INPUT };
  const branches = bodies.map((body) => {
    const branch = forked(frame);
    return { scope: branch.scope, output: body ? shell.run(body, branch).output : NO_INPUT };
  });
  frame.scope.merge(branches.map(({ scope }) => scope));
  return { output: derivedFrom(joinStreams(branches.map(({ output }) => output))) };
}

export function runIf(node: If, frame: Frame, shell: Shell): Outcome {
  const bodies: Array<Node | undefined> = [];
  for (const branch of [node, ...node.elif]) {
    const { status } = shell.run(branch.clause, frame);
    if (status !== false) bodies.push(branch.then);
    if (status === true) return runAlternatives(bodies, frame, shell);
  }
  return runAlternatives([...bodies, node.else], frame, shell);
}

export function runCase({ word, items }: Case, frame: Frame, shell: Shell): Outcome {
  const expansion = shell.expansion(frame, true);
  const value = expandText(word, expansion);
  const bodies: Node[] = [];
  let fallsThrough = false;
  for (const { pattern, body, terminator } of items) {
    const patterns = pattern.map((each) => expandText(each, expansion));
    const isDecided = isKnown(value) && patterns.every((each) => isKnown(each) && !/[[(]/.test(each));
    const matches = patterns.some((each) => each === '*' || (isDecided && matchesWildcard(value, each)));
    if (!matches && isDecided && !fallsThrough) continue;
    bodies.push(body);
    fallsThrough ||= terminator?.endsWith('&') === true;
    if (matches && !fallsThrough) return runAlternatives(bodies, frame, shell);
  }
  return runAlternatives([...bodies, undefined], frame, shell);
}

/** Once the line has run very many commands, one pass with an unknown value stands for the rest. */
function repeat(values: readonly string[], shell: Shell, pass: (value: string) => Outcome): Outcome {
  const outputs: Stream[] = [];
  for (const value of values) {
    const isSpent = shell.trace.commandCount > MAX_LOOP_COMMANDS;
    outputs.push(pass(isSpent ? UNKNOWN : value).output);
    if (isSpent) break;
  }
  return { output: joinStreams(outputs) };
}

export function runFor({ name, wordlist, body }: For | Select, frame: Frame, shell: Shell): Outcome {
  const expansion = shell.expansion(frame);
  const values = wordlist?.flatMap((word) => expandFields(word, expansion)) ?? frame.scope.positional.slice(1);
  return repeat(values, shell, (value) => {
    frame.scope.set(name.value, value);
    return shell.run(body, frame);
  });
}

function startsWithRead(node: Node | undefined): boolean {
  if (node?.type === 'Statement') return startsWithRead(node.command);
  if (node?.type === 'AndOr' || node?.type === 'CompoundList') return startsWithRead(node.commands[0]);
  return node?.type === 'Command' && node.name?.value === 'read';
}

export function runWhile({ clause, body }: While, frame: Frame, shell: Shell): Outcome {
  if (!startsWithRead(clause)) return { output: derivedFrom(runSequence([clause, body], frame, shell).output) };
  const text = frame.stdin.text();
  const lines = text.split('\n', MAX_EXPANSION + 1).filter(Boolean);

  return repeat(lines.length === 0 || lines.length > MAX_EXPANSION ? [UNKNOWN] : lines, shell, (line) => {
    shell.run(clause, { ...frame, stdin: { ...frame.stdin, text: () => line } });
    return shell.run(body, { ...frame, stdin: NO_INPUT });
  });
}
