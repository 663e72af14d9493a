import { autocomplete } from '@clack/prompts';
import { vanishedFolderFix } from '../install/repos.ts';
import { contextNamed } from '../registry/lookup.ts';
import type { Context, Registry, Repo } from '../registry/types.ts';
import { repoScope } from '../session/choose.ts';
import type { WorkScope } from '../state/pins.ts';
import { CtxError } from '../support/errors.ts';
import { isFolder } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import { foldName } from '../support/patterns.ts';
import type { Workspace } from './command.ts';
import { shownPath } from './ui/layout.ts';
import { answerTo, ON_SCREEN } from './ui/questions.ts';
import { didYouMean } from './ui/usage.ts';
import { widthOf } from './ui/width.ts';

export const SEE_LIST = 'ctx list shows the names.';
export const NO_REPOS = 'No repo is registered yet. Run ctx init FOLDER, or ctx add in a repo.';

/** Names a missing file, since the cause may be a wrong CTX_CONFIG. */
export const noRepos = ({ host, file, status }: Workspace): string =>
  status === 'missing' ? `There is no registry at ${shownPath(host, file)}.\n${NO_REPOS}` : NO_REPOS;

const MAX_SUGGESTIONS = 5;

function suggestionFor({ repos }: Registry, typed: string): string | undefined {
  const related = repos.filter(
    ({ name, context }) => foldName(name).includes(foldName(typed)) || foldName(context) === foldName(typed),
  );
  if (related.length === 0)
    return didYouMean(
      typed,
      repos.map(({ name }) => name),
    );
  const names = related.slice(0, MAX_SUGGESTIONS).map(({ name }) => name);
  return `Did you mean ${new Intl.ListFormat('en', { type: 'disjunction' }).format(names)}?`;
}

/** The repo of that name. A near miss is only suggested: acting on a guess could pick another client's. */
export function requireRepo(registry: Registry, typed: string): Repo {
  if (registry.repos.length === 0) throw new CtxError(NO_REPOS);
  const repo = registry.repos.find(({ name }) => name.normalize() === typed.normalize());
  if (repo) return repo;
  throw new CtxError(`No repo is named "${typed}". ${suggestionFor(registry, typed) ?? SEE_LIST}`);
}

/** Where a repo and a context have one name, it is the repo, and `NAME/` or `NAME/*` is the context. */
export function requireRepoOrContext(registry: Registry, typed: string): Repo | Context {
  const isTyped = ({ name }: Repo | Context): boolean => name.normalize() === typed.normalize();
  const whole = typed.replace(/\/\*?$/, '');
  if (whole !== typed) return requireContext(registry, whole);
  return registry.repos.find(isTyped) ?? registry.contexts.find(isTyped) ?? requireRepo(registry, typed);
}

export function requireContext(registry: Registry, typed: string): Context {
  const context = contextNamed(registry, typed);
  if (context) return context;
  const names = registry.contexts.map(({ name }) => name);
  throw new CtxError(`No context is named "${typed}". ${didYouMean(typed, names) ?? SEE_LIST}`);
}

export const scopeOf = (target: Repo | Context, source: WorkScope['source']): WorkScope =>
  'path' in target ? repoScope(target, source) : { source, context: target.name };

export const vanishedFolder = (name: string): string => `The folder is gone.\n${vanishedFolderFix(name)}`;

/** A repo's folder, which must be there. For a context, its first folder or, with none, its first repo. */
export function topFolderOf({ host, registry }: Workspace, target: Repo | Context): string | undefined {
  if ('path' in target) {
    if (isFolder(target.path)) return target.path;
    throw new CtxError(`${target.name} was at ${shownPath(host, target.path)}.\n${vanishedFolder(target.name)}`);
  }
  const repos = registry.repos.filter(({ context }) => context === target.name);
  return [...target.folders, ...repos.map(({ path }) => path)].find(isFolder);
}

/** What the picker's margin leaves of a line. */
const ROW_WIDTH = 60;
const MIN_HINT_WIDTH = 12;

/** Asks for a repo, with a list that typing narrows. */
export async function pickRepo(host: Host, registry: Registry, message: string): Promise<Repo> {
  if (registry.repos.length === 0) throw new CtxError(NO_REPOS);
  const list = autocomplete({
    message,
    options: registry.repos.map((repo) => ({
      value: repo.name,
      label: repo.name,
      hint: shownPath(host, repo.path, Math.max(MIN_HINT_WIDTH, ROW_WIDTH - widthOf(repo.name))),
    })),
    maxItems: 12,
    ...ON_SCREEN,
  });
  return requireRepo(registry, (await answerTo(list)) ?? '');
}
