// The names that tools give their output. A name is a hint only: regenerable.ts looks for the evidence.
import { REBUILT_FOLDERS } from './dependency-folders.ts';
import { words } from './text.ts';

const TOOL_FOLDERS = new Set([
  ...REBUILT_FOLDERS,
  ...words(`.pnpm-store .pytest_cache .mypy_cache .ruff_cache .hypothesis .tox .nox .eggs .next .nuxt .svelte-kit .astro
  .docusaurus .turbo .parcel-cache .vite .angular .expo .nyc_output .gradle .dart_tool .stack-work dist-newstyle .zig-cache
  zig-out DerivedData CMakeFiles htmlcov .sass-cache .serverless .aws-sam cdk.out elm-stuff .open-next .cxx`),
]);
const TOOL_FILE = /\.(pyc|pyo|class|o|tsbuildinfo)$|^(\.coverage|\.eslintcache|\.DS_Store|Thumbs\.db)$/;
const BUILD_FOLDER =
  /^(dist|build|_build|\.build|target|out|\.output|obj|coverage|venv|Pods|_site|\.cache|storybook-static|playwright-report|test-results)$/;
const BUILD_VARIANT = /^((cmake-)?build|dist)-/;
const WORKING_FOLDER = /^(\.?te?mp|logs?|cache|vendor|deps|bin|\.terraform)$/;
const PASSING_FILE = /^nohup\.out$|\.(log|pid|tmp|swp|orig|rej)$/;

/**
 * - `tool-file`, `tool-folder`: one tool's own name, such as `a.pyc` or `node_modules`.
 * - `build`: usual for build output, and used for other things too.
 * - `maybe`: as often the user's own, such as `tmp` or `build-tools`.
 * - `passing`: a log or a leftover.
 */
export type NameHint = 'tool-file' | 'tool-folder' | 'build' | 'maybe' | 'passing';

export function hintOf(name: string): NameHint | undefined {
  if (TOOL_FOLDERS.has(name) || name.endsWith('.egg-info')) return 'tool-folder';
  if (TOOL_FILE.test(name)) return 'tool-file';
  if (BUILD_FOLDER.test(name)) return 'build';
  if (BUILD_VARIANT.test(name) || WORKING_FOLDER.test(name)) return 'maybe';
  return PASSING_FILE.test(name) ? 'passing' : undefined;
}

export const looksLikeOutput = (file: string): boolean => file.split('/').some(hintOf);

export const hasToolName = (file: string): boolean => file.split('/').some((name) => hintOf(name)?.startsWith('tool'));

export const isBuildFolderName = (name: string): boolean => BUILD_FOLDER.test(name) || BUILD_VARIANT.test(name);
