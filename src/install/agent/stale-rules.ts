// Takes out the deny rules that ctx once wrote and no longer wants, so that an upgrade needs no reinstall.
import { isWholeFile } from '../../clients/hook-line.ts';
import { clientNamed } from '../../clients/index.ts';
import { type LoadedRegistry, registryFile } from '../../registry/load.ts';
import type { Registry } from '../../registry/types.ts';
import { writeState } from '../../state/store.ts';
import type { Host } from '../../support/host.ts';
import { settingAt } from '../../support/json-text.ts';
import { abbreviateHome } from '../../support/paths.ts';
import { printable } from '../../support/text.ts';
import { applyEdit, editFile } from '../edits.ts';
import { clientRecordName, readClientRecord, readMachineRecord } from '../records.ts';
import { type ClientFile, rewrite, targetOf } from './plan.ts';

/** Only the record tells ctx's rules from the user's. */
export function staleRules(host: Host, registry: Registry, { setup: { entries }, file }: ClientFile): string[] {
  const owned = readClientRecord(host, file)?.denyRules ?? [];
  if (owned.length === 0 || isWholeFile(entries)) return [];
  const wanted = entries.denyRules?.(host, registry, file) ?? [];
  const present = [settingAt(file, ['permissions', 'deny'])].flat();
  return owned.filter((rule) => !wanted.includes(rule) && present.includes(rule));
}

/** For the start of a session. It changes nothing else in the file, and returns what to tell the user. */
export function dropStaleRules(host: Host, loaded: LoadedRegistry, agent: string): string | undefined {
  const env = readMachineRecord(host)?.launcher.env;
  if (loaded.status !== 'valid' || !env || registryFile({ ...host, env }) !== loaded.file) return undefined;
  const target = targetOf(host, clientNamed(agent));
  const stale = staleRules(host, loaded.registry, target);
  const record = readClientRecord(host, target.file);
  if (!record || stale.length === 0) return undefined;
  const kept = record.denyRules.filter((rule) => !stale.includes(rule));
  const shown = printable(abbreviateHome(target.file, host.home));
  try {
    const change = (text = ''): string => rewrite(text, record, (settings) => settings.setDenyRules(kept));
    for (const edit of editFile(target.file, change)) applyEdit(edit);
    writeState(host, clientRecordName(target.file), { ...record, denyRules: kept });
    return `ctx took its own deny rules out of ${shown}: they refused calls that it passes. Its hook still guards those files.`;
  } catch {
    return `ctx could not take its outdated deny rules out of ${shown}. Run ctx doctor.`;
  }
}
