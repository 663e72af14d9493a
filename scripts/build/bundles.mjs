import fs from 'node:fs';

const source = (file) => new URL(`../../src/${file}`, import.meta.url);

/** The module of that name in each agent client's folder that has one. */
const ofEachClient = (name) =>
  fs
    .readdirSync(source('clients'))
    .map((folder) => `clients/${folder}/${name}.ts`)
    .filter((file) => fs.existsSync(source(file)));

/**
 * What the binary starts without oclif, by bundle and by paths under src/. Each exports `main`. A start costs more with each
 * byte of its bundle, run or not, git's hooks read no shell line, and a server judges nothing.
 */
export const STARTS = {
  'git-hook': ['hook/git/main.ts'],
  server: ['hook/supervisor/session.ts'],
  hook: [
    'hook/agent/main.ts',
    'hook/shell-follow.ts',
    'hook/shell-prompt.ts',
    'hook/supervisor/judge.ts',
    'hook/supervisor/relay.ts',
    'install/shell/init.ts',
  ],
};

/** These run at the first call of a function that they export, so they export only functions and types. */
export const LAZY_ENTRIES = [
  ...Object.values(STARTS).flat(),
  'clients/tools/other.ts',
  'git/grammar.ts',
  'guards/history/forks.ts',
  'guards/kept-branches.ts',
  'guards/loss/facts/caches.ts',
  'guards/loss/facts/inspector.ts',
  'guards/outgoing/facts/tool-changes.ts',
  'guards/self/client-settings.ts',
  'guards/sharing/survey.ts',
  'guards/sharing/taken.ts',
  'guards/zones/searches.ts',
  'hook/agent/approval.ts',
  'hook/agent/failure.ts',
  'hook/agent/foreign-output.ts',
  'hook/agent/format.ts',
  'hook/agent/imports.ts',
  'hook/agent/notices.ts',
  'hook/agent/prompt.ts',
  'hook/agent/session-start.ts',
  'hook/agent/settings-change.ts',
  'hook/agent/shell-line.ts',
  'hook/agent/started.ts',
  'hook/agent/stop.ts',
  'hook/agent/subagent.ts',
  'hook/agent/wrong-login.ts',
  'hook/checkpoints/review.ts',
  'hook/checkpoints/take.ts',
  'hook/saving.ts',
  'hook/supervisor/unanswered.ts',
  'hook/variables/delivery.ts',
  'hook/warm-start.ts',
  'install/mend.ts',
  'install/wiring.ts',
  'platforms/derived/commands.ts',
  'programs/containers/image-files.ts',
  'programs/databases/projects/frameworks.ts',
  'programs/git/changes/index.ts',
  'programs/irreversible/command.ts',
  'programs/irreversible/request.ts',
  'programs/jj/index.ts',
  'programs/phones.ts',
  'programs/rare.ts',
  'programs/runners/inline/index.ts',
  'registry/compile.ts',
  'registry/schema.ts',
  'scan/env/file.ts',
  'scan/env/unseen.ts',
  'session/client-files.ts',
  'scan/names/hosts.ts',
  'scan/names/inside.ts',
  'scan/names/phrase.ts',
  'scan/tokens/search.ts',
  'scan/tokens/secretlint.ts',
  'scan/tokens/typed-passwords.ts',
  'scan/values/zone-files.ts',
  'session/branches.ts',
  'session/briefing.ts',
  'session/live.ts',
  'session/own-commits.ts',
  'session/shell-folder.ts',
  'support/env-file.ts',
  'support/formats.ts',
  'support/globs.ts',
  'support/ssh-config.ts',
  ...['grammar', 'options', 'parameters', 'qualifiers'].map((name) => `shell/zsh/${name}.ts`),
  ...['make', 'just', 'task'].map((runner) => `programs/runners/tasks/${runner}/index.ts`),
  ...['failures', 'instructions', 'login', 'settings', 'transcripts', 'variables'].flatMap(ofEachClient),
];

/** These load at the first use of an export. They are imported by name, never by default. */
export const LAZY_LIBRARIES = [
  '@clack/prompts',
  'diff',
  'jsonc-parser',
  'node:crypto',
  'simple-git',
  'write-file-atomic',
];

/** So do these, which are large enough for a bundle of their own. */
export const HEAVY_LIBRARIES = ['@secretlint/secretlint-rule-preset-recommend', 'yaml', 'zod'];

/** Modules that export only JSON data. The build runs them and bundles the values, without the code that they came from. */
export const PRECOMPUTED = ['platforms/derived/traits.ts'];
