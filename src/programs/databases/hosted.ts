// SQL and shell lines that reach a database through a platform's own program.
import { UNKNOWN } from '../../core/unknown.ts';
import type { Call } from '../../shell/call.ts';
import { parseOptions } from '../../support/options.ts';
import { words } from '../../support/text.ts';
import { mattersAnywhere, runElsewhere } from '../network/elsewhere.ts';
import { noteLosses, scriptOf } from './scripts.ts';

const TYPED = '-c -C --command';
const VALUED = `${TYPED} -f --file -a --app -r --remote -e --env --config --schema --url --project_id --format --location`;

function runOnServer(call: Call, run: () => unknown): void {
  runElsewhere(call, run, (effect) => (mattersAnywhere(effect) ? effect : undefined));
}

function inPod(call: Call): void {
  const at = call.args.indexOf('--');
  const startsProgram = call.args.slice(0, Math.max(at, 0)).some((arg) => /^(exec|run|debug)$/.test(arg));
  if (startsProgram) runOnServer(call, () => call.run(call.args.slice(at + 1), { cwd: UNKNOWN }));
}

export function hostedClient(call: Call): void {
  if (call.name === 'kubectl' || call.name === 'oc') {
    inPod(call);
    return;
  }
  const options = parseOptions(call.args, {
    valued: call.name === 'heroku' ? VALUED : VALUED.replace(' --remote', ''),
  });
  if (options.has('--help', '-h', '--dry_run')) return;
  const command = [call.name, ...options.operands].join(' ');
  const typed = options.values(...words(TYPED));
  const run = (sql: string[]): void =>
    noteLosses(call, scriptOf(call, sql, options.values('-f', '--file')), 'postgres');

  // Without --remote, wrangler works on a local copy that it can make again.
  if (/^(heroku (pg:)?psql|prisma db execute)\b/.test(command)) run(typed);
  else if (command.startsWith('wrangler d1 execute') && options.has('--remote')) run(typed);
  else if (command.startsWith('bq query')) run(options.operands.slice(1));
  else if (command.startsWith('turso db shell')) run(options.operands.slice(3));
  else if (/^fly(ctl)? ssh console/.test(command))
    runOnServer(call, () => call.script(typed.join('\n'), { cwd: UNKNOWN }));
  else if (command.startsWith('heroku run '))
    runOnServer(call, () => call.script(options.operands.slice(1).join(' '), { cwd: UNKNOWN }));
}
