import path from 'node:path';
import { KNOWN_NAMES } from '../../guards/registry.ts';
import { parseRegistry, RegistryError, readRegistrySource } from '../../registry/parse.ts';
import type { ContextSource, RegistrySource } from '../../registry/schema.ts';
import { CtxError } from '../../support/errors.ts';
import { statOf } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { expandHome } from '../../support/paths.ts';
import { readStandardInput } from '../../support/stdio.ts';
import { MEGABYTE } from '../../support/units.ts';

/** An entry of these keys goes whole or not at all: half of a deploy entry or of a rule would mean something else. */
export const NESTED_KEYS = ['branches', 'rules', 'env'];

export interface ExportFile {
  name: string;
  context: ContextSource;
  source: RegistrySource;
}

const MAX_BYTES = MEGABYTE;

function readSource(host: Host, typed: string): RegistrySource {
  if (typed === '-') return parseRegistry('on standard input', readStandardInput(MAX_BYTES), KNOWN_NAMES);
  const file = path.resolve(host.cwd, expandHome(typed, host.home));
  const stat = statOf(file);
  if (!stat) throw new CtxError(`${typed} does not exist.`);
  if (stat.size > MAX_BYTES) throw new CtxError(`${typed} is larger than an export's limit of 1 MB.`);
  return readRegistrySource(file, KNOWN_NAMES);
}

/** Reads a registry that has just one context. `-` is standard input. */
export function readExport(host: Host, typed: string): ExportFile {
  let source: RegistrySource;
  try {
    source = readSource(host, typed);
  } catch (error) {
    throw error instanceof RegistryError ? new CtxError(error.message.replace('The registry', 'The export')) : error;
  }
  const [only, ...others] = Object.entries(source.contexts ?? {});
  if (!only || others.length)
    throw new CtxError(`${typed} is no export: it must have exactly one context. Make one with ctx export CONTEXT.`);
  return { name: only[0], context: only[1], source };
}
