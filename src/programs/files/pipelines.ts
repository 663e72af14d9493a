// Notes which filters a file passes on its way to the screen, so that a rule can tell what is left of it.
import { isMemberList } from '../../core/unknown.ts';
import type { Call } from '../../shell/call.ts';
import type { Stream } from '../../shell/stream.ts';

const FILTER = /^(cat|nl|perl|[ef]?grep|rg|sed|awk|cut|head|tail|sort|uniq|tr|wc)$/;

const modelName = (program: string): string =>
  program.replace(/^g(?=grep|sed)|^[gmn](?=awk)/, '').replace(/^(md5|(md5|sha\d*|ck)sum)$/, 'wc');

/** Gives a program's output the routes that go on through it. `start` counts the effects from before the program. */
export function withRoutes(call: Call, start: number, output: Stream): Stream {
  const piped = call.stdin.routes ?? [];
  const name = modelName(call.name);
  const own = call.earlier.slice(start);
  // A wrapper hands on what its program printed. Any other program may show or keep all that it is given.
  if (!FILTER.test(name) || own.some(({ kind }) => kind !== 'read')) {
    const handedOn = output.routes?.filter((route) => route.length > 0 && !piped.includes(route));
    return output.routes ? { ...output, routes: handedOn } : output;
  }
  const read = own.flatMap((effect) => (effect.kind === 'read' && effect.through ? [effect.through] : []));
  const routes = own.length > 0 ? read : piped;
  // Lines of several files have no place that can be counted. grep counts in each file alone.
  const isMixed = own.length > 0 ? own.length > 1 && !/grep|rg/.test(name) : call.stdin.files.length > 1;
  // A word that stands for the files that `find` picks is no unknown pattern.
  const args = call.args.map((arg) => (own.length > 0 && isMemberList(arg) ? 'file' : arg));
  for (const route of routes) route.push(...(isMixed ? [['sort']] : []), [name, ...args]);
  return { ...output, routes };
}
