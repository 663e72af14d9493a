// The tools that every client has, under one name or another. Each client maps its names to these.
import type { Effect } from '../../core/effects/index.ts';
import { CtxError } from '../../support/errors.ts';
import { realEntry } from '../../support/paths.ts';
import { shellQuote } from '../../support/text.ts';
import { absoluteArgument, resolveArgument } from '../../support/tool-arguments.ts';
import { fieldsOf, firstText, textOf, textsOf } from '../payload.ts';
import type { Fields, ToolCall, ToolRequest } from '../types.ts';
import { otherTool } from './other.ts';
import { asSearched, globEffects, grepEffects } from './search.ts';

/** Undefined if the input is not what this tool usually gets. It is then judged like an unknown tool. */
export type ToolReader = (request: ToolRequest) => Omit<ToolCall, 'name'> | undefined;

export function readToolCall(readers: Readonly<Record<string, ToolReader>>, request: ToolRequest): ToolCall {
  const { name } = request;
  return { name, ...((Object.hasOwn(readers, name) && readers[name]?.(request)) || otherTool(request)) };
}

export const shell: ToolReader = ({ name, input, cwd, host }) => {
  const command = Array.isArray(input.command) ? textsOf(input.command).map(shellQuote).join(' ') : input.command;
  if (typeof command !== 'string') throw new CtxError(`the payload's ${name} call has no command`);
  const folder = firstText(input, 'workdir', 'dir_path', 'directory', 'working_directory', 'cwd');
  return { action: command, shell: { command, cwd: folder ? resolveArgument(folder, cwd, host) : cwd }, effects: [] };
};

const fileIn = (input: Fields): string | undefined =>
  firstText(input, 'file_path', 'notebook_path', 'absolute_path', 'target_file', 'dir_path', 'path');

const onFile =
  (effectOn: (path: string, input: Fields) => Effect): ToolReader =>
  ({ input, cwd, host }) => {
    const file = fileIn(input);
    const path = file && resolveArgument(file, cwd, host);
    return path ? { action: path, effects: [effectOn(path, input)] } : undefined;
  };

export const read = onFile((path) => ({ kind: 'read', path, use: 'show' }));

export const list = onFile((path) => ({ kind: 'read', path, use: 'list' }));

export const write = onFile((path, input) => ({
  kind: 'write',
  path,
  how: 'replace',
  text: textOf(input.content ?? input.contents),
}));

export const remove: ToolReader = ({ input, cwd, host }) => {
  const file = fileIn(input);
  const path = file && realEntry(absoluteArgument(file, cwd, host));
  return path ? { action: path, effects: [{ kind: 'delete', path, recursive: true }] } : undefined;
};

/** One edit, or a batch under `edits`, each of which may name a file of its own. */
export const edit: ToolReader = ({ input, cwd, host }) => {
  const edits = Array.isArray(input.edits) && input.edits.length > 0 ? input.edits.map(fieldsOf) : [input];
  const effects = edits.flatMap((each) => {
    const file = fileIn(each) ?? fileIn(input);
    if (!file) return [];
    const [text, oldText] = [textOf(each.new_string ?? each.new_source) ?? '', textOf(each.old_string)];
    return { kind: 'write', path: resolveArgument(file, cwd, host), how: 'edit', text, oldText } as const;
  });
  if (effects.length < edits.length) return undefined;
  return { action: [...new Set(effects.map(({ path }) => path))].join('\n'), effects };
};

const searchedFolder = ({ input, cwd, host }: ToolRequest): string =>
  resolveArgument(firstText(input, 'path', 'dir_path', 'file_path', 'target_directory') ?? '.', cwd, host);

export const grep: ToolReader = (request) => {
  const { glob, include_pattern, include } = request.input;
  const effects = grepEffects(searchedFolder(request), textsOf(glob ?? include_pattern ?? include), request.host);
  return { action: JSON.stringify(request.input), effects: effects.map((read) => asSearched(read, request.input)) };
};

export const glob: ToolReader = (request) => {
  const pattern = firstText(request.input, 'pattern', 'glob_pattern') ?? '*';
  const effects = globEffects(searchedFolder(request), pattern, 'list', request.host);
  return { action: JSON.stringify(request.input), effects };
};

/** Rules know the web tools by Claude Code's names and arguments. */
export const webSearch: ToolReader = ({ input }) => ({
  action: JSON.stringify(input),
  effects: [{ kind: 'tool', name: 'WebSearch', input }],
});

/** Some clients have the addresses in the prompt. */
export const webFetch: ToolReader = ({ input, cwd, host }) => {
  const url = firstText(input, 'url');
  const urls = url ? [url] : (textOf(input.prompt)?.match(/\b(https?|file):\/\/[^\s"'<>]+/gi) ?? ['']);
  const effects = urls.map(
    (each): Effect =>
      /^file:/i.test(each)
        ? { kind: 'read', path: resolveArgument(each, cwd, host), use: 'show' }
        : { kind: 'tool', name: 'WebFetch', input: { ...input, url: each } },
  );
  return { action: JSON.stringify(input), effects };
};
