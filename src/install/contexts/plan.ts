// Guards repositories that do not exist yet: conditional includes give each its context's identity and ctx's hooks.
import path from 'node:path';
import type { Registry } from '../../registry/types.ts';
import { statePath } from '../../state/store.ts';
import { listFolder } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { isInside } from '../../support/paths.ts';
import { editFile, type FileEdit, readExactly } from '../edits.ts';
import { wireSharedDispatcher } from '../git/dispatcher.ts';
import { includedSettings } from '../git/include.ts';
import type { ScriptOptions } from '../git/scripts.ts';
import { CONTEXTS_FOLDER, CONTEXTS_RECORD, type ContextsRecord, idOf, readContextsRecord } from '../records.ts';
import { checkoutsOf, guardedFolders } from '../repos.ts';
import { planStep, type Step, type Subject } from '../step.ts';
import { includeIf, includeUnlessIn, inFolder, withRemoteOf } from './conditions.ts';
import { identityIncludes } from './identities.ts';
import { missingSections, userConfigFile, withoutUserInclude, withUserInclude } from './user-config.ts';

const SUFFIX = '.gitconfig';

export const includedFile = (host: Host): string => statePath(host, `${CONTEXTS_FOLDER}/gitconfig`);

const subjectAt = (place: string): Subject => ({ kind: 'git', name: 'new clones', place });

/** The folders of the repos that have hooks of their own. Hook managers refuse to install under a core.hooksPath. */
function wiredFolders(host: Host, registry: Registry): string[] {
  const folders = registry.contexts.flatMap((context) => context.folders);
  return guardedFolders(host, registry)
    .flatMap((folder) => checkoutsOf(host, folder).slice(0, 1))
    .map(({ checkout: { root, commonDir } }) =>
      isInside(commonDir, root) && !folders.some((folder) => isInside(folder, root)) ? root : commonDir,
    );
}

function ownFiles(host: Host, registry: Registry, options: ScriptOptions, conditions: string[]): FileEdit[] {
  const folder = statePath(host, CONTEXTS_FOLDER);
  const texts = new Map<string, string>();
  const store = (text: string): string => {
    const name = idOf(text) + SUFFIX;
    texts.set(name, text);
    return name;
  };
  const dispatcher = options.configHooks ? undefined : path.join(folder, 'hooks');
  const hooks = store(includedSettings(options, dispatcher) ?? '');
  const ofContexts = includeIf(conditions, hooks);
  // The folders come first. To collect the remotes, git follows every `hasconfig` include, and would try them for each.
  const unlessWired = dispatcher ? includeUnlessIn(wiredFolders(host, registry), store(ofContexts), store) : ofContexts;
  const top = identityIncludes(host, registry, store) + unlessWired;
  const stale = listFolder(folder).filter(({ name }) => name.endsWith(SUFFIX) && !texts.has(name));
  return [
    ...(dispatcher ? wireSharedDispatcher(dispatcher, options) : []),
    ...[...texts].flatMap(([name, text]) => editFile(path.join(folder, name), () => text)),
    ...editFile(includedFile(host), () => top),
    ...stale.flatMap(({ name }) => editFile(path.join(folder, name), () => undefined)),
  ];
}

/** No step if no context has a folder, an organisation or a server. */
export function planWireContexts(host: Host, registry: Registry, options: ScriptOptions): Step[] {
  const conditions = registry.contexts.flatMap((context) => [
    ...context.folders.map(inFolder),
    ...withRemoteOf(context),
  ]);
  if (conditions.length === 0) return planUnwireContexts(host);
  const earlier = readContextsRecord(host);
  const file = earlier?.file ?? userConfigFile(host);
  const plan = () => {
    const before = readExactly(file);
    const record: ContextsRecord = {
      file,
      created: earlier?.created ?? before === undefined,
      sections: [...new Set([...(earlier?.sections ?? []), ...missingSections(before ?? '')])],
    };
    const edits = [
      ...ownFiles(host, registry, options, conditions),
      ...editFile(file, (text = '') => withUserInclude(text, includedFile(host))),
    ];
    return { edits, remember: { name: CONTEXTS_RECORD, value: record } };
  };
  // GIT_CONFIG_GLOBAL=/dev/null is how a user has no global settings.
  if (file === '/dev/null') return [{ ...subjectAt(file), edits: [], skipped: 'GIT_CONFIG_GLOBAL names no file.' }];
  return [planStep(subjectAt(file), plan)];
}

export function planUnwireContexts(host: Host): Step[] {
  const record = readContextsRecord(host);
  const { file, created, sections } = record ?? { file: userConfigFile(host), created: false, sections: [] };
  const restored = (text?: string): string | undefined => {
    const rest = text && withoutUserInclude(text, sections);
    return rest === '' && created ? undefined : rest;
  };
  const step = planStep(subjectAt(file), () => ({
    edits: editFile(file, restored),
    forget: { name: CONTEXTS_RECORD, folders: [] },
  }));
  return record || step.edits.length > 0 ? [step] : [];
}
