import type { Host } from '../support/host.ts';
import { rewriteUrl, type UrlRewrite } from './remote-url.ts';
import { type GitOptions, runGit } from './run.ts';

/** Settings in the order that git read them. Section and variable names are in lower case; subsections keep theirs. */
export type GitConfig = ReadonlyArray<readonly [key: string, value: string]>;

export const LIST_SETTINGS = ['config', '--list', '-z'];

/** The key of an answer in the host's `gitSettings`. */
export const settingsQuestion = (cwd: string, globalArgs: readonly string[] = [], options?: GitOptions): string =>
  JSON.stringify([cwd, globalArgs, options]);

/** `globalArgs` are git's own options, such as `-c name=value`. */
export function readGitConfig(
  host: Host,
  cwd: string,
  globalArgs: readonly string[] = [],
  options?: GitOptions,
): GitConfig {
  const question = settingsQuestion(cwd, globalArgs, options);
  const answer = host.gitSettings?.get(question) ?? runGit(host, cwd, [...globalArgs, ...LIST_SETTINGS], options);
  host.gitSettings?.set(question, answer);
  const records = answer?.split('\0') ?? [];
  return records.filter(Boolean).map((record) => {
    const split = record.indexOf('\n');
    return split < 0 ? [record, 'true'] : [record.slice(0, split), record.slice(split + 1)];
  });
}

export const configValue = (config: GitConfig, key: string): string | undefined =>
  config.findLast(([name]) => name === key)?.[1];

export const configValues = (config: GitConfig, key: string): string[] =>
  config.flatMap(([name, value]) => (name === key ? value : []));

export const configFlag = (config: GitConfig, key: string): boolean =>
  /^(true|yes|on|0*[1-9]\d*)$/i.test(configValue(config, key) ?? '');

/** A typed key in the form that git lists it in. */
export const canonicalKey = (key: string): string => key.replace(/^[^.]*|[^.]*$/g, (part) => part.toLowerCase());

/** Whether a setting decides which hooks git runs. */
export const isHookSetting = (key: string): boolean => /^(core\.hookspath|hook\..+)$/i.test(key);

export const isRemoteUrlSetting = (key: string): boolean => /^remote\..+\.(push)?url$/.test(key);

export const remoteNames = (config: GitConfig): string[] => [
  ...new Set(config.flatMap(([key]) => /^remote\.(.+)\.(?:push)?url$/.exec(key)?.[1] ?? [])),
];

export const urlRewrites = (config: GitConfig, variable: 'insteadof' | 'pushinsteadof' = 'insteadof'): UrlRewrite[] =>
  config
    .filter(([key]) => key.startsWith('url.') && key.endsWith(`.${variable}`))
    .map(([key, from]) => ({ from, to: key.slice('url.'.length, -variable.length - 1) }));

/** Every remote's URL as written and as rewritten, origin's first. */
export function remoteUrls(config: GitConfig): string[] {
  const isOrigin = (key: string): number => Number(key.startsWith('remote.origin.'));
  return config
    .filter(([key]) => isRemoteUrlSetting(key))
    .sort(([a], [b]) => isOrigin(b) - isOrigin(a))
    .flatMap(([, url]) => [url, rewriteUrl(url, urlRewrites(config))]);
}
