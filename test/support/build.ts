import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

/** V8's code cache for the built hook, which the test worlds share. It lasts as long as the build. */
export const CODE_CACHE = path.resolve(import.meta.dirname, '../../node_modules/.cache/ctx-tests');
/** Every build removes this, so it cannot describe another one. */
const STAMP = 'dist/.built-from';

const filesUnder = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name));

export default function buildUnlessCurrent() {
  const inputs = [...['src', 'commands', 'scripts'].flatMap(filesUnder), 'package.json', 'package-lock.json'];
  const hash = createHash('sha256');
  for (const file of [...inputs, 'tsconfig.json'].sort()) hash.update(file).update(fs.readFileSync(file));
  const stamp = hash.digest('hex');
  if (![STAMP, 'oclif.manifest.json'].every(fs.existsSync) || fs.readFileSync(STAMP, 'utf8') !== stamp) {
    execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
    fs.writeFileSync(STAMP, stamp);
    fs.rmSync(CODE_CACHE, { recursive: true, force: true });
  }
  fs.mkdirSync(CODE_CACHE, { recursive: true });
}
