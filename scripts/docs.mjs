// Names the reference pages that are out of date, and fails if there are any. With --write, updates them.
import fs from 'node:fs';
import path from 'node:path';
import { commandReference } from './docs/commands.mjs';
import { ruleReference } from './docs/rules.mjs';
import { settingsReference } from './docs/settings.mjs';
import { root } from './load-source.mjs';

/** What stands above this line in a page is written by hand. */
const MARKER = /^<!-- npm run docs generates the rest of this page .*-->$/m;
const PAGES = {
  'docs/commands.md': commandReference,
  'docs/settings.md': settingsReference,
  'docs/rules.md': ruleReference,
};

for (const [page, reference] of Object.entries(PAGES)) {
  const file = path.join(root, page);
  const current = fs.readFileSync(file, 'utf8');
  const marker = MARKER.exec(current);
  if (!marker) throw new Error(`${page} has lost the line that marks its generated part.`);
  const text = `${current.slice(0, marker.index)}${marker[0]}\n\n${reference}\n`;
  if (text === current) continue;
  if (process.argv.includes('--write')) fs.writeFileSync(file, text);
  else {
    console.error(`${page} is out of date. Run npm run docs.`);
    process.exitCode = 1;
  }
}
