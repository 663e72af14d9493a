import { defaultLoadersSync } from 'cosmiconfig';
import { type JSONVisitor, parse as parseJsonc, printParseErrorCode, visit } from 'jsonc-parser';
import { CtxError, messageOf } from '../support/errors.ts';
import { readText, statOf } from '../support/files.ts';
import { formatSize, MEGABYTE } from '../support/units.ts';
import { crossCheck, explainIssues } from './problems.ts';
import { type RegistrySource, registrySchema } from './schema.ts';
import type { KnownNames, RegistryProblem } from './types.ts';

const MAX_BYTES = 8 * MEGABYTE;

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
export function readRegistrySource(file: string, names: KnownNames): RegistrySource {
  const stat = statOf(file);
  if (!stat) throw new RegistryError(file, 'does not exist', ['Create it with ctx init or ctx add.']);
  if (stat.size > MAX_BYTES) throw new RegistryError(file, `is larger than the limit of ${formatSize(MAX_BYTES)}`);
  const text = readText(file);
  if (text === undefined) throw new RegistryError(file, 'is not a readable file');
  return parseRegistry(file, text, names);
}

export function parseRegistry(file: string, text: string, names: KnownNames): RegistrySource {
  // UTF-16 shows as null characters, and Latin-1 or EUC-KR as replacement characters in place of the terms.
  if (/[\0\ufffd]/.test(text)) throw new RegistryError(file, 'is not UTF-8 text', ['Save it as UTF-8.']);
  const data = isYamlFile(file) ? parseYaml(file, text) : parseJson(file, text);
  if (data === undefined || data === null) {
    throw new RegistryError(file, 'is empty', ['The smallest valid registry is { "version": 1 }.']);
  }
  const result = validateRegistry(data, names);
  if ('source' in result) return result.source;
  throw new RegistryError(file, 'has an invalid entry', result.faults);
}

export function validateRegistry(data: unknown, names: KnownNames): { source: RegistrySource } | { faults: string[] } {
  const result = registrySchema(names.platforms()).safeParse(data);
  const faults = result.success ? crossCheck(result.data, names.ruleIds()) : explainIssues(result.error.issues, data);
  return result.success && faults.length === 0 ? { source: result.data } : { faults };
}

// Only these two parsers are ever used: cosmiconfig's others would run the file as code.
function parseYaml(file: string, text: string): unknown {
  try {
    return defaultLoadersSync['.yaml'](file, text);
  } catch (error) {
    // The rest of the message quotes the file, which may hold a secret.
    const fault = messageOf(error).split('\n')[1] ?? '';
    const advice = /\b(alias|tag)\b/.test(fault) ? ['A value that starts with * or ! needs quotes.'] : [];
    throw new RegistryError(file, 'is not valid YAML', [fault, ...advice]);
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
