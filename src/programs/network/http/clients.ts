import type { Call } from '../../../shell/call.ts';
import type { Stream } from '../../../shell/stream.ts';
import { curl } from './curl.ts';
import { httpie } from './httpie.ts';
import { wget } from './wget.ts';

export function readHttpClient(call: Call): Stream | string {
  if (call.name === 'curl') return curl(call);
  return call.name === 'wget' ? wget(call) : httpie(call);
}
