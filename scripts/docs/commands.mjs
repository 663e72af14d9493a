// The command reference, from the manifest that the build writes.
import fs from 'node:fs';
import path from 'node:path';
import { loadSource, root } from '../load-source.mjs';
import { code, plain, table } from './markdown.mjs';

const { OPEN_TO_AGENTS } = loadSource('src/core/own-commands.ts');
const manifest = JSON.parse(fs.readFileSync(path.join(root, 'oclif.manifest.json'), 'utf8'));
const shown = (entries) => Object.values(entries).filter(({ hidden }) => !hidden);

function usage({ id, usage, args, strict }) {
  if (usage) return `ctx ${usage}`;
  const words = shown(args).map(({ name, required }, index, all) => {
    const word = `${name.toUpperCase()}${!strict && index === all.length - 1 ? '...' : ''}`;
    return required ? word : `[${word}]`;
  });
  return ['ctx', id, ...words].join(' ');
}

function meaning({ name, description, options, default: fallback }) {
  if (name === 'json') return 'Print JSON.';
  const choices = options && `One of ${options.map(code).join(', ')}.`;
  return [plain(description), choices, fallback && `Default: ${code(fallback)}.`].filter(Boolean).join(' ');
}

function spellings({ name, char, type, helpValue = name.toUpperCase(), allowNo }) {
  const long = type === 'option' ? `--${name} ${helpValue}` : `--${name}`;
  return [char && `-${char}`, long, allowNo && `--no-${name}`].filter(Boolean).map(code).join(', ');
}

const exampleLines = (example) => (example.command ? [`# ${example.description}`, example.command] : [example]);

function section(command) {
  const { id, summary, description = '', args, flags, examples = [] } = command;
  const described = shown(flags).filter((flag) => flag.description);
  const rows = [
    ...shown(args).map((arg) => [code(arg.name.toUpperCase()), meaning(arg)]),
    ...described
      .toSorted((a, b) => (a.name === 'json') - (b.name === 'json'))
      .map((flag) => [spellings(flag), meaning(flag)]),
  ];
  const lines = examples.flatMap(exampleLines).map((line) => line.replaceAll('<%= config.bin %>', 'ctx'));
  return [
    `## ctx ${id}`,
    code(usage(command)),
    plain(`${summary} ${description}`.trim()),
    rows.length && table(['takes', 'meaning'], rows),
    lines.length && ['```sh', ...lines, '```'].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

const commands = shown(manifest.commands).toSorted((a, b) => a.id.localeCompare(b.id, 'en'));
const overview = table(
  ['command', 'does', 'open to an agent'],
  commands.map(({ id, summary }) => [`[${code(id)}](#ctx-${id})`, summary, OPEN_TO_AGENTS.includes(id) ? 'yes' : '']),
);

export const commandReference = [overview, ...commands.map(section)].join('\n\n');
