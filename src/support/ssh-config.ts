// Which host an ssh alias stands for. The library only parses: its own lookup starts programs, and skips `Include`.
import path from 'node:path';
import { LineType, parse } from 'ssh-config';
import { attempt } from './errors.ts';
import { listFolder, readText } from './files.ts';
import { expandHome, realPath } from './paths.ts';
import { matchesWildcard } from './patterns.ts';

/** What ssh's command line adds: the file of `-F`, as an absolute path, and the values of `-o`. */
export interface SshOverrides {
  file?: string;
  settings?: readonly string[];
}

const KEYWORD = /^\s*(host|hostname|include|match)[\s=]/i;

/** Lines are parsed one by one, so that one which the library refuses does not hide the others. */
function valuesOf(line: string): string[] {
  const [parsed] = attempt(() => parse(line)) ?? [];
  if (parsed?.type !== LineType.DIRECTIVE) return [];
  return typeof parsed.value === 'string' ? [parsed.value] : parsed.value.map(({ val }) => val);
}

function isListed(alias: string, patterns: readonly string[]): boolean {
  const matching = patterns.filter((pattern) => matchesWildcard(alias, pattern.toLowerCase().replace(/^!/, '')));
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith('!'));
}

/** A `Match` that asks for more than the name, as `exec` does, is taken not to apply. */
function meetsCriteria(alias: string, [criterion = '', patterns = '', ...rest]: readonly string[]): boolean {
  if (!/^(original)?host$/i.test(criterion)) return /^all$/i.test(criterion);
  return isListed(alias, patterns.split(',')) && (rest.length === 0 || meetsCriteria(alias, rest));
}

function filesMatching(pattern: string): string[] {
  if (!/[*?]/.test(pattern)) return [pattern];
  const wanted = path.basename(pattern);
  return filesMatching(path.dirname(pattern)).flatMap((folder) =>
    listFolder(folder)
      .filter(({ name }) => matchesWildcard(name, wanted) && (!name.startsWith('.') || wanted.startsWith('.')))
      .map(({ name }) => path.join(folder, name))
      .sort(),
  );
}

/** The host that ssh would reach for an alias, in lower case. As in ssh, the first `HostName` that applies wins. */
export function sshHostName(home: string, typed: string, { file, settings = [] }: SshOverrides = {}): string {
  const alias = typed.toLowerCase();
  const folder = path.join(home, '.ssh');
  const seen = new Set<string>();

  function* namesInFile(config: string): Generator<string> {
    if (seen.has(realPath(config))) return;
    seen.add(realPath(config));
    yield* namesIn(readText(config)?.split(/\r?\n/) ?? []);
  }

  function* namesIn(lines: readonly string[]): Generator<string> {
    let applies = true;
    for (const line of lines) {
      const keyword = KEYWORD.exec(line)?.[1]?.toLowerCase();
      if (keyword === 'host') applies = isListed(alias, valuesOf(line));
      else if (keyword === 'match') applies = meetsCriteria(alias, valuesOf(line));
      else if (applies && keyword === 'hostname') yield* valuesOf(line);
      else if (applies && keyword === 'include') {
        const patterns = valuesOf(line).map((pattern) => path.resolve(folder, expandHome(pattern, home)));
        for (const included of patterns.flatMap(filesMatching)) yield* namesInFile(included);
      }
    }
  }

  const [given] = namesIn(settings);
  const [name = alias] = given ? [given] : namesInFile(file ?? path.join(folder, 'config'));
  return name.toLowerCase().replaceAll('%h', () => alias);
}
