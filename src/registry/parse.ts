import { type JSONVisitor, parse as parseJsonc, printParseErrorCode, visit } from 'jsonc-parser';
import { visit as visitYaml } from 'yaml';
import { isMisread, withLineFeeds } from '../support/content.ts';
import { CtxError, messageOf } from '../support/errors.ts';
import { readBytes, statOf } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import { memoize } from '../support/memo.ts';
import { formatSize, MEGABYTE } from '../support/units.ts';
import { expandedValues } from '../support/variables.ts';
import { crossCheck, explainIssues } from './problems.ts';
import { type RegistrySource, registrySchema } from './schema.ts';
import type { KnownNames, RegistryProblem } from './types.ts';
import { readYaml } from './yaml.ts';

const MAX_BYTES = 8 * MEGABYTE;
/** Every repo may refer to one anchor. Only aliases of aliases reach this count. */
const MAX_ALIASES = 100_000;

export class RegistryError extends CtxError implements RegistryProblem {
  constructor(
    file: string,
    override readonly cause: string,
    details: string[] = [],
  ) {
    super([`The registry ${file} ${cause}.`, ...details].join('\n  '));
  }
}

export const isYamlFile = (file: string): boolean => /\.ya?ml$/i.test(file);

/** Reads and validates the registry as the user wrote it. Throws a RegistryError. */
export const readRegistrySource = (file: string, names: KnownNames): RegistrySource =>
  parseRegistry(file, textOf(file), names);

function textOf(file: string): string {
  const stat = statOf(file);
  if (!stat) throw new RegistryError(file, 'does not exist', ['Create it with ctx init or ctx add.']);
  if (stat.size > MAX_BYTES) throw new RegistryError(file, `is larger than the limit of ${formatSize(MAX_BYTES)}`);
  const bytes = readBytes(file);
  if (!bytes) throw new RegistryError(file, 'is not a readable file');
  return new TextDecoder().decode(bytes);
}

const dataIn = (file: string, text: string): unknown =>
  (isYamlFile(file) ? parseYaml : parseJson)(file, withLineFeeds(text));

export function parseRegistry(file: string, text: string, names: KnownNames): RegistrySource {
  // UTF-16 shows as null characters, and Latin-1 or EUC-KR as replacement characters in place of the terms.
  if (isMisread(text)) throw new RegistryError(file, 'is not UTF-8 text', ['Save it as UTF-8.']);
  const data = dataIn(file, text);
  if (data === undefined || data === null) {
    throw new RegistryError(file, 'is empty', ['The smallest valid registry is { "version": 1 }.']);
  }
  const result = validateRegistry(data, names);
  if ('source' in result) return result.source;
  throw new RegistryError(file, 'has an invalid entry', result.faults);
}

const schemaFor = memoize((names: KnownNames) => registrySchema(names.platforms(), names.agents()));

export function validateRegistry(data: unknown, names: KnownNames): { source: RegistrySource } | { faults: string[] } {
  const schema = schemaFor(names);
  // Zod's compiled parsers pay off only over many calls.
  const result = schema.safeParse(data, { jitless: true });
  const faults = result.success
    ? crossCheck(result.data, names.ruleIds())
    : explainIssues(schema, result.error.issues, data);
  return result.success && faults.length === 0 ? { source: result.data } : { faults };
}

function parseYaml(file: string, original: string): unknown {
  const { text, document } = readYaml(original, {
    schema: 'core',
    merge: true,
    prettyErrors: false,
    logLevel: 'error',
  });
  const fail = (fault: string, offset = 0): never => {
    const lines = text.slice(0, offset).split('\n');
    const place = `Line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    const advice = /\b(alias|tag)\b/i.test(fault) ? ['A value that starts with * or ! needs quotes.'] : [];
    throw new RegistryError(file, 'is not valid YAML', [`${place}: ${fault}.`, ...advice]);
  };
  // To the library an unknown tag is only a warning, but `!config/readme` would be read as an empty text.
  const [fault] = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
  if (fault?.code === 'MULTIPLE_DOCS') fail('a second document starts here', fault.pos[0]);
  // After a colon, a message quotes the file, which may hold a secret.
  if (fault)
    fail(
      fault.message.replace(/: .*/s, '').replace(/^[A-Z](?=[a-z])/, (start) => start.toLowerCase()),
      fault.pos[0],
    );
  const anchors = new Set<string | undefined>();
  visitYaml(document, {
    Value: (_, { anchor }) => void anchors.add(anchor),
    Alias: (_, { source, range }) => void (anchors.has(source) || fail('this alias has no anchor', range?.[0])),
  });
  try {
    return document.toJS({ maxAliasCount: MAX_ALIASES });
  } catch (error) {
    throw new RegistryError(file, 'is not valid YAML', [`${messageOf(error)}.`]);
  }
}

function parseJson(file: string, text: string): unknown {
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  const fail = (fault: string, line: number, column: number): never => {
    throw new RegistryError(file, 'is not valid JSON', [`Line ${line + 1}, column ${column + 1}: ${fault}.`]);
  };
  // JSON lets a repeated key replace the first, which would silently drop a whole context or repo.
  const openObjects: Array<Set<string>> = [];
  const visitor: JSONVisitor = {
    onObjectBegin: () => void openObjects.push(new Set()),
    onObjectEnd: () => void openObjects.pop(),
    onObjectProperty(key, _offset, _length, line, column) {
      if (openObjects.at(-1)?.has(key)) fail(`the key "${key}" appears twice`, line, column);
      openObjects.at(-1)?.add(key);
    },
    onError(code, _offset, _length, line, column) {
      fail(
        printParseErrorCode(code)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase(),
        line,
        column,
      );
    },
  };
  visit(text, visitor, options);
  return parseJsonc(text, [], options);
}

/**
 * Each context's `env`, from the file itself: values may be secret, so the compiled copy does not have them.
 * A hook that has just loaded the file as valid gives no `names`, which saves it a second check and loading the schema.
 */
export function contextEnvironments(
  host: Host,
  file: string,
  names?: KnownNames,
): Record<string, Record<string, string>> {
  const source = names ? readRegistrySource(file, names) : (dataIn(file, textOf(file)) as RegistrySource);
  const contexts = Object.entries(source.contexts ?? {});
  return Object.fromEntries(contexts.map(([name, context]) => [name, expandedValues(context?.env ?? {}, host.home)]));
}
