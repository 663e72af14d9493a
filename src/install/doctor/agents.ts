import type { Client, Obstacle } from '../../clients/client.ts';
import { CLIENTS } from '../../clients/index.ts';
import { type AgentHome, isFixedPlace } from '../../registry/homes.ts';
import type { Registry } from '../../registry/types.ts';
import { listPins } from '../../state/pins.ts';
import { keyBy } from '../../support/groups.ts';
import type { Host } from '../../support/host.ts';
import { formatDuration } from '../../support/units.ts';
import { findAgentHomes, homesOfContexts } from '../agent/homes.ts';
import {
  type ClientFile,
  commentWarning,
  distinctTargets,
  gapsOf,
  hasStaleRules,
  installedGate,
  keptTargets,
  planWireAgent,
  targetIn,
} from '../agent/plan.ts';
import { hasConfigHooks } from '../git/layout.ts';
import { BY_DOCTOR, BY_INSTALL, type Check, type Examination } from './check.ts';
import { probe } from './probe.ts';

function obstacleChecks({ host, registry }: Examination, target: ClientFile): Check[] {
  const { client, setup, file } = target;
  const folders = new Set([...registry.repos.map((repo) => repo.path), host.cwd]);
  const inProjects = [...folders].flatMap((folder) => setup.projectObstacles?.(folder) ?? []);
  const toCheck = (where: string, { file, cause, fix, isExpected }: Obstacle): Check => ({
    id: isExpected ? 'agent.trust' : 'agent.switched-off',
    status: 'fail',
    subject: client.title,
    message: `ctx does not run${where}: ${file} ${cause}.`,
    fix,
  });
  return [
    ...(setup.userObstacles?.(file) ?? []).map((obstacle) => toCheck('', obstacle)),
    // From the home folder, the user's settings look like a project's.
    ...inProjects.filter((obstacle) => obstacle.file !== file).map((obstacle) => toCheck(' in one project', obstacle)),
  ];
}

function gitHookChecks({ host }: Examination, client: Client): Check[] {
  if (!client.skipsHookFiles || hasConfigHooks(host)) return [];
  const message = "It turns git's hook files off for its commands, so only its own hook judges them.";
  const fix = 'Upgrade git to 2.54 or later, then run ctx install.';
  return [{ id: 'agent.git-hooks', status: 'warn', subject: client.title, message, fix, isGap: true }];
}

/** The probe shows that the line works. Only a real call shows that the client runs it. */
function lastCall({ host }: Examination, client: Client): Check {
  const pin = listPins(host).find(({ agent }) => agent === client.name);
  const message = pin
    ? `It last called ${formatDuration(Date.now() - pin.lastSeen.getTime())} ago.`
    : 'It has not called yet. Restart any running session.';
  return { id: 'agent.last-call', status: 'ok', subject: client.title, message };
}

function checkTarget(examination: Examination, target: ClientFile): Check[] {
  const { host, registry, launcher } = examination;
  const { client, file } = target;
  const about = { id: 'agent.wiring', subject: client.title };
  const { problem, edits } = planWireAgent(host, registry, launcher, target);
  if (problem) return [{ ...about, status: 'fail', message: problem, fix: 'Correct the file, then run ctx install.' }];
  const gate = installedGate(target);
  if (!gate) return [{ ...about, status: 'fail', message: `ctx's hook is no longer in ${file}.`, ...BY_DOCTOR }];

  const checks: Check[] = [];
  const comments = commentWarning(target);
  if (comments) checks.push({ ...about, status: 'fail', message: comments, fix: 'Remove the comments.' });
  if (hasStaleRules(host, target)) {
    const message = `${file} still has deny rules from ctx. They refuse calls that ctx passes, and in a sandbox they hide secret files from it.`;
    checks.push({ ...about, status: 'fail', message, ...BY_DOCTOR });
  } else if (edits.length > 0)
    checks.push({ ...about, status: 'warn', message: `ctx's entries in ${file} are out of date.`, ...BY_DOCTOR });
  return [
    ...checks,
    probe(host, target, gate),
    ...obstacleChecks(examination, target),
    ...gapsOf(host, registry, target).map((gap) => ({ ...gap, subject: client.title, isGap: true })),
  ];
}

interface AgentWiring {
  homes: AgentHome[];
  wired: ClientFile[];
  /** The homes that have no hook, though their client has one elsewhere, or a context names them. */
  missed: ClientFile[];
}

export function agentWiring(host: Host, registry: Registry): AgentWiring {
  const homes = findAgentHomes(host, registry);
  const wired = keptTargets(host, homes);
  const ofWired = homes.filter((home) => wired.some(({ client }) => client.name === home.client.name));
  const wanted = [...ofWired, ...homesOfContexts(host, registry)].map(targetIn);
  return { homes, wired, missed: distinctTargets([...wired, ...wanted]).slice(wired.length) };
}

const missedCheck = ({ client, file }: ClientFile): Check => ({
  id: 'agent.wiring',
  status: 'fail',
  subject: client.title,
  message: `One of its homes is not wired, so its sessions there go unguarded: ${file} lacks ctx's hook.`,
  ...BY_DOCTOR,
});

const leftOutCheck = ({ title, name }: Client): Check => ({
  id: 'agent.wiring',
  status: 'warn',
  subject: title,
  message: 'It is on this machine, and not wired.',
  fix: `ctx install --agent ${name}`,
  isGap: true,
});

function looseHomeChecks({ registry }: Examination, { title, folderVariable = '' }: Client): Check[] {
  return registry.contexts
    .filter(({ targetEnv }) => !isFixedPlace(targetEnv[folderVariable] || '/'))
    .map(({ name }) => ({
      id: 'agent.wiring',
      status: 'fail',
      subject: title,
      message: `${folderVariable} of ${name} is a relative path, which cannot be wired. Variables in it are not expanded.`,
      fix: `ctx add --no-repo -c ${name} --set env.${folderVariable}=~/FOLDER`,
    }));
}

export function agentChecks(examination: Examination): Check[] {
  const { homes, wired, missed } = agentWiring(examination.host, examination.registry);
  if (wired.length === 0)
    return [{ id: 'agent.wiring', status: 'fail', subject: 'Agents', message: 'No agent is wired.', ...BY_INSTALL }];

  const checks = CLIENTS.flatMap((client) => {
    const isOwn = (each: ClientFile | AgentHome): boolean => each.client.name === client.name;
    // A home that only links to another's hooks still has settings of its own.
    const linked = homes.map(targetIn).filter((each) => isOwn(each) && installedGate(each));
    const targets = [...keyBy([...wired.filter(isOwn), ...linked], ({ file }) => file).values()];
    const isLeftOut = targets.length === 0 && homes.some(isOwn) && !missed.some(isOwn);
    return [
      ...targets.flatMap((target) => checkTarget(examination, target)),
      ...missed.filter(isOwn).map(missedCheck),
      ...looseHomeChecks(examination, client),
      ...(isLeftOut ? [leftOutCheck(client)] : []),
      ...(targets.some(installedGate) ? [...gitHookChecks(examination, client), lastCall(examination, client)] : []),
    ];
  });
  // What holds for a project or for the machine is the same in every home.
  return [...keyBy(checks, JSON.stringify).values()];
}
