// HTTPie, and xh, which has the same syntax.
import { UNKNOWN } from '../../../core/unknown.ts';
import type { Call, Programs } from '../../../shell/call.ts';
import type { Stream } from '../../../shell/stream.ts';
import { parseOptions } from '../../../support/options.ts';
import { fileNameOf, type HttpRequest, readRequest } from './request.ts';

const VALUED = `-a --auth -A --auth-type -o --output -p --print -s --style --pretty --raw --session --session-read-only
  --timeout --verify --cert --cert-key --proxy --max-redirects --bearer`;
const METHOD = /^(get|head|options|post|put|patch|delete)$/i;
/** The earliest separator in an item decides what it is. */
const SEPARATOR = /^(?:\\.|[^:=@\\])*(:=@|==@|=@|:@|:=|==|=|@|:)(.*)$/s;

function httpie(call: Call): Stream | string {
  const options = parseOptions(call.args, { valued: VALUED });
  const method = METHOD.test(options.operands[0] ?? '') ? options.operands.shift() : undefined;
  const [address, ...items] = options.operands;
  if (address === undefined || options.has('--help', '--version', '--offline')) return UNKNOWN;
  const request: HttpRequest = {
    url: address.replace(/^:\/\//, '').replace(/^:/, 'localhost:'),
    method,
    headers: [],
    login: options.value('-a', '--auth', '--bearer'),
    texts: options.values('--raw'),
    files: call.stdin.text() && !options.has('-I', '--ignore-stdin') ? ['-'] : [],
  };
  for (const item of items) {
    const [, separator = '=', value = ''] = SEPARATOR.exec(item) ?? [];
    if (separator.endsWith('@')) request.files.push(value.replace(/;type=.*/, ''));
    else if (separator === ':') request.headers.push(item);
    else if (separator === '==') request.url += `${request.url.includes('?') ? '&' : '?'}${item.replace('==', '=')}`;
    else request.texts.push(item);
  }
  const response = readRequest(call, request);
  const file = options.value('-o', '--output') ?? (options.has('-d', '--download') ? fileNameOf(address) : undefined);
  if (file === undefined) return response;
  call.save(file, response);
  return '';
}

export const httpiePrograms: Programs = { 'http https xh xhs': httpie };
