// Whether an HTTP request does what cannot be undone: by its method and path, its action, or the query that it carries.
import { unescape as decodeEscapes } from 'node:querystring';
import { isKnown } from '../../core/unknown.ts';
import type { Call } from '../../shell/call.ts';
import { attempt } from '../../support/errors.ts';
import { isLoopback, splitUrl } from '../../support/hosts.ts';
import { stringsIn } from '../../support/tool-arguments.ts';
import { wordsOf } from '../../support/tool-names.ts';
import { isTypedNow, runHostedSql } from '../databases/scripts.ts';
import { isOnServer } from '../databases/server.ts';
import { isSql, RUNS_NO_SQL, SQL_KEY } from '../databases/sql.ts';
import { THROWAWAY_NAME } from '../unknown-arguments.ts';
import { actionIn, isRehearsal, type NamedValue, topFields } from './fields.ts';
import { lossByMutation } from './graphql.ts';
import { isLasting, isLossVerb, isPart, lossByWords, withEngineAsNoun } from './phrase.ts';

const JSON_STRING = /"(\w+)"\s*:\s*("(?:[^"\\]|\\.)*")/g;

const formFields = (text: string): NamedValue[] =>
  text.split('&').map((pair) => {
    const [key = '', value = ''] = pair.split(/=(.*)/s, 2);
    return [key, decodeEscapes(value.replaceAll('+', ' '))];
  });

function fieldsIn(body: string): NamedValue[] {
  if (/^[\w-]+=/.test(body)) return formFields(body);
  if (!/^\s*[{[]/.test(body)) return [['', body]];
  const value: unknown = attempt(() => JSON.parse(body));
  if (value) return [...topFields(value), ...stringsIn(value).filter(([key]) => SQL_KEY.test(key))];
  // What the shell fills in may leave no valid JSON.
  return Array.from(body.matchAll(JSON_STRING), ([, key = '', text = '']) => [
    key,
    attempt(() => JSON.parse(text)) ?? '',
  ]);
}

/** The words for what a path points to: `volumes` in both `/projects/7/volumes/data` and `/projects/7/volumes`. */
function thingAt(segments: readonly string[]): string[] {
  const [last = [], before = []] = segments.slice(-2).reverse().map(withEngineAsNoun).map(wordsOf);
  const collection = before.at(-1) ?? '';
  // In `/account/sessions` the last word is no name, as it is in `/volumes/logs`.
  const isPartOfOne = isPart(last.join()) && (!collection.endsWith('s') || last[0] === 'cache');
  // A forge only keeps a record of each.
  if (collection === 'deployments' && segments.at(-5) === 'repos') return ['record'];
  if (isPart(collection) || (isLasting(collection) && !isPartOfOne)) return before;
  // A repo's name has two parts.
  if (segments.at(-3) === 'repos' && !isPart(last.at(-1) ?? '')) return ['repo'];
  return /^[a-z_-]+$/i.test(segments.at(-1) ?? '') && !/^(branches|indexes)$/.test(collection) ? last : before;
}

function phraseOf(method: string, segments: readonly string[], fields: readonly NamedValue[]): string[] {
  const last = wordsOf(segments.at(-1) ?? '');
  if (method === 'DELETE') return ['delete', ...thingAt(segments)];
  // With another method, a longer last part is the name of what is stored.
  if ((method === 'POST' || last.length === 1) && last.some(isLossVerb))
    return last.length > 1 ? last : [...thingAt(segments.slice(0, -1)), ...last];
  const action = actionIn(fields);
  if (action.length > 1) return action;
  if (action.length > 0) return [...thingAt(segments.slice(0, last[0] === 'actions' ? -1 : undefined)), ...action];
  // As in `/volumes/delete/7`.
  return isLossVerb(segments.at(-2) ?? '') ? segments.slice(-3, -1) : [];
}

function partsOf(url: string, bodies: readonly string[]): { route: string; fields: NamedValue[] } {
  const [route = '', query = ''] = splitUrl(url)
    .rest.replace(/#.*/s, '')
    .split(/\?(.*)/s, 2);
  return { route, fields: [...formFields(query), ...bodies.flatMap(fieldsIn)] };
}

/** Some services take their action in the query of any request, as in `?Action=DeleteVolume`. */
const changesNothing = (method: string, fields: readonly NamedValue[]): boolean =>
  isRehearsal(fields) || (method === 'GET' ? actionIn(fields).length < 2 : /^(HEAD|OPTIONS)$/.test(method));

/** Follows "this would". `bodies` are the texts that the request carries. */
export function lossByRequest(method: string, url: string, bodies: readonly string[]): string | undefined {
  const { route, fields } = partsOf(url, bodies);
  return changesNothing(method, fields) ? undefined : lossByChange(method, url, route, fields);
}

/** For a DELETE whose path names no kind of thing. */
function lossAtTop(
  url: string,
  segments: readonly string[],
  fields: readonly NamedValue[],
  hostWords: readonly string[],
): string | undefined {
  const [name = ''] = segments;
  const picksNothing = segments.length === 0 && fields.every(([key]) => /^(|auth|access_token)$/.test(key));
  if (picksNothing && isKnown(url)) return 'delete all that the server holds';
  // A search engine keeps each index at the top of its addresses.
  const mayBeIndex = segments.length === 1 && /^[a-z*]/.test(name) && !isPart(name) && !THROWAWAY_NAME.test(name);
  return mayBeIndex ? lossByWords(['delete', 'index'], /:9200\b/.test(url) ? ['search'] : hostWords) : undefined;
}

function lossByChange(method: string, url: string, route: string, fields: readonly NamedValue[]): string | undefined {
  const segments = route
    .replace(/\.json$/, '')
    .split(/[/:]/)
    .filter(Boolean);
  const hostWords = wordsOf(splitUrl(url).host).filter((word) => word !== 'cache');
  const setting = [...hostWords, ...segments.slice(0, -1).flatMap(wordsOf)];
  const atTop = method === 'DELETE' && lossAtTop(url, segments, fields, hostWords);
  if (atTop) return atTop;
  return lossByWords(phraseOf(method, segments, fields), setting) ?? lossByMutation(fields, setting);
}

export function noteIrreversibleRequest(call: Call, method: string, url: string, bodies: readonly string[]): void {
  const { host } = splitUrl(url);
  // A project's script that is told its server is mostly told a local one.
  if (isLoopback(host) ? !isOnServer(call) : !isKnown(host) && !isTypedNow(call)) return;
  const { route, fields } = partsOf(url, bodies);
  if (changesNothing(method, fields)) return;
  const summary = lossByChange(method, url, route, fields);
  if (summary)
    call.emit({ kind: 'wipe', of: 'service', summary: `${summary}${isKnown(host) ? '' : ' on an unknown host'}` });
  const statements = fields.flatMap(([key, text]) => ((!key || SQL_KEY.test(key)) && isSql(text) ? text : []));
  if (statements.length > 0 && !RUNS_NO_SQL.test(route)) runHostedSql(call, statements, []);
}
