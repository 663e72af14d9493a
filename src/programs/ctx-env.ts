// `ctx env` judges itself too, but cannot tell every client's agent from a person.
import { isKnown } from '../core/unknown.ts';
import { readEnvFile, variablesIn } from '../scan/env/file.ts';
import type { Call } from '../shell/call.ts';
import { nearestEnvFile } from '../support/env-file.ts';
import { parseOptions } from '../support/options.ts';

export function readEnvCommand(call: Call): void {
  const options = parseOptions(call.args, { valued: '--file' });
  const [, action, operand] = options.operands;
  const named = options.value('--file') ?? (action === 'set' ? undefined : operand);
  const file = call.path(named ?? nearestEnvFile(call.path('.')));
  const isOpen = !isKnown(file) || call.surroundings.isEnvFile(file);
  if (action !== 'set') {
    call.read(file, isOpen ? 'load' : 'show');
    return;
  }
  const [name = ''] = (operand ?? '').split('=');
  const variables = isOpen ? variablesIn(call.host, file, readEnvFile(file) ?? '') : [];
  const replacesSecret = variables.some((each) => each.isSecret && (each.name === name || !isKnown(name)));
  call.write(file, isOpen && !replacesSecret ? 'create' : 'append', { text: operand });
}
