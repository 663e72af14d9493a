// A secret file may be loaded into variables. To print those is to read the file after all.
import { LOADED, UNKNOWN } from '../core/unknown.ts';
import type { Call } from './call.ts';
import { type Stream, textStream } from './stream.ts';

/** The file is not opened, so only a variable's name tells whether it is one of the secrets. */
export const isSecretName = (name: string): boolean =>
  /TOKEN|SECRET|PASS|KEY|CREDENTIAL|DSN|(DATABASE|DB|REDIS|MONGO\w*)_UR[LI]/i.test(name);

/** Text that a program prints. If it came from a secret file, that file is shown. */
export function printed(call: Call, text: string): Stream {
  if (!text.includes(LOADED)) return textStream(text);
  const files = [...call.loadedFiles];
  for (const file of files) call.read(file);
  return { text: () => text, files };
}

/** What `printenv` and its like print: the named variables, or else all. */
export function showVariables(call: Call, names: readonly string[] = []): Stream {
  const showsSecret = call.loadedFiles.size > 0 && (names.length === 0 || names.some(isSecretName));
  return printed(call, showsSecret ? LOADED : UNKNOWN);
}

/** Reads a file into the environment. */
export function loadVariables(call: Call, file: string): Stream {
  const content = call.read(file, 'load');
  call.load(content);
  return content;
}
