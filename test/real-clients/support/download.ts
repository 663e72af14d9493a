import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

/** The clients weigh 2.5 GB, so runs share them. */
export const CACHE = process.env.CTX_TEST_CLIENTS ?? path.join(os.tmpdir(), `ctx-test-clients-${os.userInfo().uid}`);

/** Installs a client from npm, unless the cache has it. Returns the script or binary that starts it. */
export async function download({ name, version, entry, npmFlags = [] }) {
  fs.mkdirSync(CACHE, { recursive: true, mode: 0o700 });
  if (fs.statSync(CACHE).uid !== os.userInfo().uid)
    throw new Error(`${CACHE} belongs to another user. Set CTX_TEST_CLIENTS to a folder of your own.`);
  const folder = path.join(CACHE, `${path.basename(name)}-${version}`);
  if (!fs.existsSync(folder)) {
    const staging = fs.mkdtempSync(`${folder}.`);
    try {
      const flags = ['--prefix', `${staging}/client`, '--cache', `${staging}/npm`, '--ignore-scripts', '--no-audit'];
      await promisify(execFile)('npm', ['install', ...flags, ...npmFlags, `${name}@${version}`]);
      // Test files run side by side. The first to finish supplies the folder, whole.
      if (!fs.existsSync(folder)) fs.renameSync(`${staging}/client`, folder);
    } finally {
      fs.rmSync(staging, { recursive: true });
    }
  }
  return path.join(folder, 'node_modules', name, entry);
}
