// Which files a tool can make again, judged by their names.
import { REBUILT_FOLDERS } from '../../../support/dependency-folders.ts';
import { words } from '../../../support/text.ts';

const ALWAYS = new Set([
  ...REBUILT_FOLDERS,
  ...words(`.pnpm-store .pytest_cache .mypy_cache .ruff_cache .hypothesis .tox .nox
  .eggs .next .nuxt .svelte-kit .astro .docusaurus .turbo .parcel-cache .vite .angular .expo .nyc_output .gradle
  .dart_tool .stack-work dist-newstyle .zig-cache zig-out DerivedData CMakeFiles htmlcov .coverage .eslintcache
  .sass-cache .DS_Store Thumbs.db`),
]);
const COMPILED = /\.(pyc|pyo|class|o|tsbuildinfo|egg-info)$/;
const BUILD_FOLDER =
  /^(dist|build|_build|\.build|target|out|\.output|obj|coverage|venv|Pods|_site|\.cache|storybook-static|playwright-report|test-results|(cmake-)?build-.*|dist-.*)$/;
const PASSING = /^(\.?te?mp|logs?|cache|vendor|deps|bin|\.terraform|nohup\.out)$|\.(log|pid|tmp|swp|orig|rej)$/;

/** `surely` needs no snapshot. `probably` is saved if that is cheap, and never stops a command. */
export type Regenerable = 'surely' | 'probably' | undefined;

/** `name` is from the top of the checkout, or of the home folder. */
export function regenerability(name: string): Regenerable {
  const parts = name.split('/');
  if (parts.some((part) => ALWAYS.has(part) || COMPILED.test(part))) return 'surely';
  return parts.some((part) => BUILD_FOLDER.test(part) || PASSING.test(part)) ? 'probably' : undefined;
}

/** A folder of such a name is surely output once git ignores it. */
export const isBuildFolderName = (name: string): boolean => BUILD_FOLDER.test(name);
