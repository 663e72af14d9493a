import path from 'node:path';
import { UNKNOWN } from '../core/unknown.ts';
import { attempt } from '../support/errors.ts';
import { isInside } from '../support/paths.ts';
import type { Cli, CloudCommand } from './shared/cli.ts';
import { listAt, textAt } from './shared/config-files.ts';
import type { DeployTarget } from './shared/lookup.ts';
import { type Lookup, withAliases } from './shared/lookup.ts';
import type { Platform } from './shared/platform.ts';
import { fetchInto } from './shared/transfers.ts';

/** Without a subcommand, or with only a folder, vercel deploys. */
function noteDeploy(command: CloudCommand): void {
  const { operands, call } = command;
  if (operands.length === 0 && !command.options.has('-v', '--version')) command.reach = 'change';
  const folder = operands[command.is('deploy') ? 1 : 0];
  if (folder && command.reach === 'change' && call.isFolder(folder)) command.call = call.in(folder);
}

/** The method decides, and a project in the path beats the linked one. An operation may also go by its name. */
function noteRequest(command: CloudCommand): void {
  const { call, options, names, hints } = command;
  const hasBody = options.has('-F', '--field', '-f', '--raw-field', '--input');
  const named = names.map((name) => /^(delete|remove|get|list|ls)/.exec(name)?.[1]).find(Boolean);
  const method =
    options.value('-X', '--method')?.toLowerCase() ?? named ?? (hasBody || !names[0]?.includes('/') ? 'post' : 'get');
  command.reach = /^(delete|remove)$/.test(method) ? 'delete' : /^(get|head|list|ls)$/.test(method) ? 'read' : 'change';
  hints.target = /\/projects\/([^/?]+)/.exec(names[0] ?? '')?.[1] ?? hints.target;
  for (const file of options.values('--input')) call.read(file, 'send');
}

const cli: Cli = {
  program: 'vercel',
  hints: { target: '--project' },
  folder: '--cwd',
  valued: `-S --scope -T --team -t --token -A --local-config -Q --global-config -e --env -b --build-env -m --meta --target
    --environment --git-branch --regions -X --method -F --field --raw-field -H --header --input`,
  commands: {
    local:
      'login, logout, whoami, init, dev, build, teams, switch, telemetry, link, project ls, project list, projects ls',
    read: 'pull, env pull, env run, bisect, curl',
    change: 'api, cache purge, alias rm, alias remove, comment* delete',
    delete: 'blob empty-store',
  },
  verbsAt: [0, 3],
  refine(command) {
    const { call, options, names, hints } = command;
    const scope = options.value('-S', '--scope', '-T', '--team') ?? (command.is('switch') ? names[0] : undefined);
    if (scope) command.touch('vercel', 'read', { target: scope });
    if (command.is('link')) command.select(hints.target ?? (options.has('-p') ? names[0] : UNKNOWN));
    if (command.is('project* rm, project* remove, project* inspect, ls, list')) hints.target = names[0] ?? hints.target;
    if (command.is('env pull')) fetchInto(call, names[0] ?? '.env.local');
    if (command.is('env run')) call.run(names);
    if (command.is('api')) noteRequest(command);
    else noteDeploy(command);
  },
};

/** `vercel link --repo` lists a project for each folder, and the deepest one around the working folder applies. */
function projectInRepo(file: string, lookup: Lookup): DeployTarget | undefined {
  const folderOf = (project: unknown): string => path.resolve(file, '../..', textAt(project, 'directory') ?? '.');
  const [project] = listAt(lookup.files.data(file), 'projects')
    .filter((each) => isInside(lookup.cwd, folderOf(each)))
    .sort((a, b) => folderOf(b).length - folderOf(a).length);
  return lookup.inFile(file, textAt(project, 'name'), textAt(project, 'id'));
}

function linkedProject(lookup: Lookup): DeployTarget | undefined {
  const file = lookup.path('.vercel/project.json');
  const link = lookup.files.data(file);
  const repoFile = lookup.nearest('.vercel/repo.json');
  const linked = lookup.inFile(file, textAt(link, 'projectName'), textAt(link, 'projectId'));
  return linked ?? (repoFile ? projectInRepo(repoFile, lookup) : undefined);
}

export const vercel: Platform = {
  name: 'vercel',
  noun: 'project',
  clis: { 'vercel vc': cli },
  variables: 'VERCEL_PROJECT_ID',
  credentials: '.local/share/com.vercel.cli/auth.json .vercel/auth.json',
  remoteTools: 'vercel',
  resolve(lookup) {
    const chosen = lookup.argument() ?? lookup.variable('VERCEL_PROJECT_ID') ?? lookup.selected();
    return chosen ? withAliases(chosen, [attempt(() => linkedProject(lookup))?.names ?? []]) : linkedProject(lookup);
  },
  selectionStore: (lookup) => lookup.cwd,
  markers: /^(\.vercel|vercel\.json)$/,
};
