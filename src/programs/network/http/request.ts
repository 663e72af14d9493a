// One HTTP request, whichever program makes it.

import type { Destination } from '../../../core/effects/outgoing.ts';
import { isKnown } from '../../../core/unknown.ts';
import type { Call } from '../../../shell/call.ts';
import type { Stream } from '../../../shell/stream.ts';
import { splitUrl } from '../../../support/hosts.ts';
import { connect } from '../../connect.ts';
import { noteIrreversibleRequest } from '../../irreversible/request.ts';
import { readApiUrl } from '../forge/api.ts';
import { downloadFrom, isPastedData, nameOf, noteUpload, pastedFiles, sendContent, sendFields } from '../sending.ts';

export interface HttpRequest {
  url: string;
  /** Undefined leaves it to the body: POST with one, and GET without. */
  method?: string;
  headers: string[];
  /** Set if an option signs in. It is empty if the credentials are in a file. */
  login?: string;
  texts: string[];
  /** Files whose content is sent, or `-`. */
  files: string[];
}

const CREDENTIAL_HEADER = /^(?=[\w-]*\s*:)[\w-]*(auth|key|token|secret|cookie|signature)/i;
/** A login, a key in the query, or a webhook. A part that a variable fills may be any of them. */
const CREDENTIAL_URL = /\/\/[^/]*@|[?&](?=[\w-]*=)[\w-]*(key|token|sig)|hooks?\b/i;
/** How OAuth and login forms take their credentials. */
const CREDENTIAL_FIELD = /\b(client_secret|refresh_token|grant_type)\b/;

export const fileNameOf = (url: string): string =>
  splitUrl(url)
    .rest.replace(/[?#].*/s, '')
    .split('/')
    .at(-1) ?? '';

/** Text that the line has put together is still a file's data if it has that file's content in it. */
function withPastedFiles(call: Call, content: Stream): Stream {
  if (content.files.length > 0) return content;
  const isPasted = (file: string): boolean => {
    const text = call.files.contentOf(file)?.text().trim() ?? '';
    return /\s/.test(text) && content.text().includes(text);
  };
  const shown = call.earlier.flatMap((effect) => (effect.kind === 'read' && effect.use === 'show' ? effect.path : []));
  const files = shown.filter(isPasted);
  return files.length > 0 ? { ...content, files } : content;
}

/** Emits the request's effects and returns the response. */
export function readRequest(call: Call, request: HttpRequest): Stream {
  const { url, headers, login, texts, files } = request;
  if (/^file:/i.test(url)) return call.read(url.replace(/^file:(\/\/(localhost)?)?/i, ''));
  const { host } = splitUrl(url);
  connect(call, url);
  const overridden = /^x-(?:http-)?method-override:\s*(\w+)/im.exec(headers.join('\n'))?.[1];
  const method = (overridden ?? request.method)?.toUpperCase() ?? (texts.length + files.length > 0 ? 'POST' : 'GET');
  const readOnly = ['GET', 'HEAD', 'OPTIONS'].includes(method);
  const server: Destination = { type: 'host', host };
  const isSignedIn =
    login !== undefined ||
    CREDENTIAL_URL.test(url) ||
    !isKnown(url) ||
    headers.some((header) => CREDENTIAL_HEADER.test(header));
  const start = call.earlier.length;
  const forgeRepo = readApiUrl(call, url, method, texts);
  const isNamedByForge = call.earlier.slice(start).some(({ kind }) => kind === 'wipe');
  const to = forgeRepo ?? { ...server, anonymous: !readOnly && !isSignedIn };

  const envelope = { 'the URL': url, 'a header': headers.join('\n'), 'the login': login };
  for (const [what, text] of Object.entries(envelope)) {
    if (text) call.emit({ kind: 'send', to: server, what, form: 'message', text, signsIn: true, readOnly: true });
  }
  const body = texts.join('\n');
  if (!forgeRepo && CREDENTIAL_FIELD.test(body))
    call.emit({ kind: 'send', to: server, what: 'the request body', form: 'message', text: body, signsIn: true });
  else sendFields(call, to, 'the request body', body);
  const isApiCall = isSignedIn && isKnown(host);
  if (texts.some((text) => isPastedData(call, text)))
    noteUpload(call, to, isApiCall && isKnown(body) ? pastedFiles(call) : undefined);
  const contents = files.map((file) => call.read(file, 'send'));
  for (const content of contents) sendContent(call, to, withPastedFiles(call, content), isApiCall);
  if (!isNamedByForge)
    noteIrreversibleRequest(call, method, url, [...texts, ...contents.map((content) => content.text())]);
  if (!readOnly) call.emit({ kind: 'post', to, summary: `${method} to ${nameOf(to)}` });
  return downloadFrom(host);
}
