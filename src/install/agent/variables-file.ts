// For a client that takes its commands' variables only from a project's settings: that file, where the project has none.
// Git ignores it, and it holds no secret.
import path from 'node:path';
import type { Client } from '../../clients/client.ts';
import { KNOWN_NAMES } from '../../guards/registry.ts';
import { hostIn } from '../../registry/homes.ts';
import { registryFile } from '../../registry/load.ts';
import { isShared } from '../../registry/lookup.ts';
import type { Place } from '../../registry/owner.ts';
import { contextEnvironments } from '../../registry/parse.ts';
import type { Registry } from '../../registry/types.ts';
import { secretParts } from '../../scan/env/secrecy.ts';
import { attempt } from '../../support/errors.ts';
import { isFolder, readText } from '../../support/files.ts';
import { keyBy } from '../../support/groups.ts';
import type { Host } from '../../support/host.ts';
import { isMarked, marked } from '../../support/marked-text.ts';
import { once } from '../../support/memo.ts';
import { LOCATING_VARIABLE } from '../../support/variables.ts';
import { editFile } from '../edits.ts';
import { type VariablesRecord, variablesRecordName, variablesRecords } from '../records.ts';
import { applyStep, foldersCreatedBy, planStep, type Step } from '../step.ts';
import type { ClientFile } from './plan.ts';

const isOwn = (text: string | undefined): boolean => text === undefined || isMarked(text);

/** With no `body`, it takes the files out. */
function planFile(host: Host, client: string, file: string, body: string | undefined): Step {
  return planStep({ kind: 'agent', name: client, place: file }, () => {
    const ignore = path.join(path.dirname(file), '.gitignore');
    const earlier = variablesRecords(host).find((record) => record.file === file)?.createdFolders;
    const name = variablesRecordName(file);
    const isFree = isOwn(readText(file)) && isOwn(readText(ignore));
    const write = (target: string, text: string) => editFile(target, () => body && marked(text));
    const edits = isFree
      ? [...write(ignore, `/.gitignore\n/${path.basename(file)}\n`), ...write(file, body ?? '')]
      : [];
    if (!body) return { edits, forget: { name, folders: earlier ?? [] } };
    const value: VariablesRecord = { client, file, createdFolders: foldersCreatedBy(edits, earlier) };
    return { edits, remember: { name, value } };
  });
}

function valuesByContext(host: Host, registry: Registry): (context: string) => Record<string, string> {
  const envs = once(() => contextEnvironments(host, registryFile(host), KNOWN_NAMES));
  // After a switch, a client's session may start in a shared repo.
  return (context) =>
    Object.fromEntries(
      Object.entries((isShared(registry, context) ? undefined : envs()[context]) ?? {}).filter(
        ([name, value]) => !LOCATING_VARIABLE.test(name) && secretParts(name, value).length === 0,
      ),
    );
}

/** `host` is as the client has it. */
function planFor(host: Host, client: Client, root: string, valuesOf: () => Record<string, string>): Step[] {
  const settings = client.setup().variablesFile;
  if (!settings || root === host.home || !isFolder(root) || !settings.isRead(root, host)) return [];
  const values = attempt(valuesOf);
  if (!values) return [];
  const body = Object.keys(values).length > 0 ? settings.text(values) : undefined;
  return [planFile(host, client.name, path.join(root, settings.name), body)].filter(({ edits }) => edits.length > 0);
}

/** Brings the files of the registered repos up to date. */
export function planVariablesFiles(host: Host, registry: Registry, targets: readonly ClientFile[]): Step[] {
  const valuesOf = valuesByContext(host, registry);
  const steps = targets.flatMap(({ client, setup, home }) =>
    setup.variablesFile && home
      ? registry.repos.flatMap((repo) => planFor(hostIn(host, home), client, repo.path, () => valuesOf(repo.context)))
      : [],
  );
  return [...keyBy(steps, ({ place }) => place).values()];
}

/** The same for one checkout, which may be a worktree, a new clone, or nobody's any more. */
export function refreshVariablesFile(host: Host, registry: Registry, client: Client, { root, context }: Place): void {
  const valuesOf = (): Record<string, string> => (context ? valuesByContext(host, registry)(context) : {});
  for (const step of root ? planFor(host, client, root, valuesOf) : []) applyStep(host, step);
}

export const planVariablesRemoval = (host: Host, isChosen: (record: VariablesRecord) => boolean): Step[] =>
  variablesRecords(host)
    .filter(isChosen)
    .map(({ client, file }) => planFile(host, client, file, undefined))
    .filter(({ edits, problem }) => edits.length > 0 || problem);
