// To print from the system's store of passwords is to show that file. So it may still be loaded, like any secret.
import { UNKNOWN } from '../../core/unknown.ts';
import { KEYCHAINS } from '../../registry/zones.ts';
import type { Call, Programs, Reader } from '../../shell/call.ts';
import type { Stream } from '../../shell/stream.ts';
import { parseOptions } from '../../support/options.ts';

const show = (call: Call, store: string): Stream =>
  call.read(`${call.host.home}/${store}`, 'show', { through: [['cat']] });

const security: Reader = (call) => {
  const [typed = '', ...args] = parseOptions(call.args, { valued: '-p', stopAtOperand: true }).operands;
  if (/^find-(generic|internet)-password$/.test(typed)) {
    const options = parseOptions(args, { valued: '-a -c -C -d -D -G -j -l -p -P -r -s -t' });
    // With `-g` the password goes to standard error, where no pipe or variable takes it.
    if (options.has('-g')) call.read(`${call.host.home}/${KEYCHAINS.macos}`, 'show');
    return options.has('-w') ? show(call, KEYCHAINS.macos) : UNKNOWN;
  }
  const options = parseOptions(args, { valued: '-k -t -f -P -o' });
  const exportsKeys = typed === 'export' && !['certs', 'pubKeys'].includes(options.value('-t') ?? '');
  const output = typed === 'dump-keychain' || exportsKeys ? show(call, KEYCHAINS.macos) : UNKNOWN;
  for (const file of typed === 'export' ? options.values('-o') : []) call.write(file, 'replace');
  return options.has('-o') ? '' : output;
};

export const keychainPrograms: Programs = {
  security,
  'secret-tool': (call) => (['lookup', 'search'].includes(call.args[0] ?? '') ? show(call, KEYCHAINS.gnome) : UNKNOWN),
};
