import { DOWNLOADED, isKnown } from '../core/unknown.ts';
import type { Call } from '../shell/call.ts';
import { NO_INPUT, type Stream } from '../shell/stream.ts';

const MAX_SCRIPT_LENGTH = 16_384;

/**
 * The source of a script that is the agent's own work: written earlier in the line, or lying in scratch.
 * A project's scripts are trusted, since their branches for every case would be judged as if they all ran.
 */
export function ownScript(call: Call, file: string): string | undefined {
  const path = call.path(file);
  const content = call.read(file, 'load');
  if (content.downloaded) call.emit({ kind: 'run-download', program: call.name });
  if (content.files.length === 0) return content.text();
  if (!isKnown(path) || !call.surroundings.isScratch(path)) return undefined;
  const source = content.text();
  return source.length <= MAX_SCRIPT_LENGTH ? source : undefined;
}

/** Follows a shell script. Without `isShell`, its first line decides what runs it. */
export function runScriptFile(call: Call, file: string, args: readonly string[], isShell: boolean): Stream | undefined {
  const source = ownScript(call, file);
  if (source === undefined || call.depth > 20) return undefined;
  if (source.startsWith(DOWNLOADED)) return NO_INPUT;
  const interpreter = /^#!\s*(?:\S*\/env\s+)?(\S+)/.exec(source)?.[1];
  if (!isShell && !interpreter && !call.files.wrote(call.path(file))) return undefined;
  if (!isShell && interpreter && !interpreter.endsWith('sh')) return call.run([interpreter, file, ...args]);
  const isTyped = call.files.wrote(call.path(file)) || file === '-';
  return isTyped ? call.script(source, {}, [file, ...args]) : call.storedScript(source, {}, [file, ...args]);
}
