// The lines of the registry file that stand behind a finding.

import { repoEntry } from '../../core/rule.ts';
import { builtInRule } from '../../guards/index.ts';
import { editorFor } from '../../registry/edit/patch.ts';
import type { LoadedRegistry } from '../../registry/load.ts';
import { contextNamed, repoNamed } from '../../registry/lookup.ts';
import { isYamlFile } from '../../registry/parse.ts';
import type { Registry, Settings } from '../../registry/types.ts';
import type { LoggedFinding } from '../../state/log.ts';
import { readText } from '../../support/files.ts';
import { keyBy } from '../../support/groups.ts';
import { truncate } from '../../support/text.ts';

type Keys = Array<string | number>;

/** A repo, or else a context, or else neither. */
export interface Where {
  repo?: string;
  context?: string;
}

export interface RegistryLine {
  file: string;
  line: number;
  keys: Keys;
  /** Only the entry, since the rest of its line may hold a secret. */
  text: string;
}

const MAX_SHOWN = 200;

/** The nearest setting that decides a rule's tier, if the user has made one. */
export function settingBehind(registry: Registry, where: Where, id: string): { level: string; keys: Keys } | undefined {
  const repo = repoNamed(registry, where.repo);
  const context = contextNamed(registry, repo?.context ?? where.context);
  const levels: Array<{ level: string; keys: Keys; settings: Partial<Settings> }> = [
    ...(repo ? [{ level: 'repo', keys: repoEntry(repo), settings: repo.settings }] : []),
    ...(context ? [{ level: 'context', keys: ['contexts', context.name], settings: context.settings }] : []),
    { level: 'top', keys: [], settings: registry.settings },
  ];
  const chosen = levels.find(({ settings }) => settings.rules?.[id]);
  if (chosen) return { level: chosen.level, keys: [...chosen.keys, 'rules', id] };
  const preset = levels.find(({ settings }) => settings.preset);
  const isFromPreset = preset?.settings.preset === 'strict' && builtInRule(id)?.strictOnly;
  return isFromPreset ? { level: 'preset', keys: [...preset.keys, 'preset'] } : undefined;
}

/** In the file as it is now. An entry that has gone since is left out. */
export function registryLines(
  { file, status, registry }: LoadedRegistry,
  where: Where,
  { rule, source }: Pick<LoggedFinding, 'rule' | 'source'>,
): RegistryLine[] {
  const stored = status === 'valid' ? readText(file) : undefined;
  if (!stored) return [];
  const editor = editorFor(stored, isYamlFile(file));
  const text = 'original' in editor ? editor.original : stored;
  const paths = [source, settingBehind(registry, where, rule)?.keys].filter((keys) => keys !== undefined);
  return [...keyBy(paths, (keys) => keys.join('\0')).values()].flatMap((keys) => {
    const span = editor.spanAt(keys);
    if (!span) return [];
    const line = text.slice(0, span.start).split('\n').length;
    // A context's own entry holds its `env`, whose values may be secrets.
    const isWholeContext = keys[0] === 'contexts' && keys.length <= 2;
    const shown = isWholeContext ? String(keys.at(-1)) : text.slice(span.start, span.end).replace(/\s+/g, ' ');
    return { file, line, keys, text: truncate(shown, MAX_SHOWN) };
  });
}
