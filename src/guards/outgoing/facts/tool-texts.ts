// What a web or MCP tool's arguments send, and where.

import type { Effect, ToolEffect } from '../../../core/effects/index.ts';
import type { Destination, SendEffect } from '../../../core/effects/outgoing.ts';
import { splitUrl } from '../../../support/hosts.ts';
import { stringsIn } from '../../../support/tool-arguments.ts';

const URL_ALONE = /^https?:\/\/\S+$/i;
const FILE_CONTENT = /^(contents?|code|patch|diff|(new|old)_?(text|string))$/i;

/** The repo that a GitHub or GitLab server is told to work on. */
export function forgeRepo({ name, input }: ToolEffect): string | undefined {
  const { owner, repo, project_id: project } = input;
  if (/gitlab/i.test(name) && typeof project === 'string' && /\/|%2f/i.test(project))
    return `gitlab.com/${project.replace(/%2f/gi, '/')}`.toLowerCase();
  if (/gitlab|gitea|forgejo|bitbucket/i.test(name) || typeof repo !== 'string') return undefined;
  const slug = typeof owner === 'string' ? `${owner}/${repo}` : /github/i.test(name) ? repo : '';
  return /^[^/]+\/[^/]+$/.test(slug) ? `github.com/${slug}`.toLowerCase() : undefined;
}

function destinationOf(tool: ToolEffect, beside: readonly Effect[]): Destination {
  const key = forgeRepo(tool);
  const isLookup = /(^|_)(get|list|search|read)(_|$)/i.test(tool.name);
  if (key && !isLookup) return { type: 'remote', key };
  const { url } = tool.input;
  if (tool.name === 'WebFetch' && typeof url === 'string') return { type: 'host', host: splitUrl(url).host };
  const written = beside.find((effect) => effect.kind === 'write');
  if (!written) return { type: 'service', name: tool.name };
  return { type: 'repository', site: { cwd: written.path, path: written.path, globalArgs: [], env: {} } };
}

/** `beside` holds the call's other effects: a tool that writes a local file sends its text to that file's repo. */
export function textsOfTool(tool: ToolEffect, beside: readonly Effect[]): SendEffect[] {
  const destination = destinationOf(tool, beside);
  const isLocalFile = destination.type === 'repository';
  const sends: SendEffect[] = [];
  // One scan for each name of an argument, however many strings stand under it.
  const byKey = new Map([['repo', [forgeRepo(tool) ?? '']]]);
  for (const [key, text] of stringsIn(tool.input)) {
    if (isLocalFile && /^old|path$/i.test(key)) continue;
    if (URL_ALONE.test(text) && /^ur[li]s?$/i.test(key)) {
      const to: Destination = { type: 'host', host: splitUrl(text).host };
      sends.push({ kind: 'send', to, what: 'the URL', form: 'message', text, signsIn: true });
    } else if (!byKey.get(key)?.push(text)) byKey.set(key, [text]);
  }
  for (const [key, texts] of byKey) {
    const form = FILE_CONTENT.test(key) ? 'file' : 'message';
    sends.push({ kind: 'send', to: destination, what: `the argument ${key}`, form, text: texts.join('\n') });
  }
  return sends;
}
