import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import { stateFolder } from '../support/host.ts';
import { CodeCache } from './code-cache.ts';

const HASH_LINE_LENGTH = 18;
/** How one bundle asks for another. */
const BUNDLE = 'bundle:';

/** Loads bundles, each on its first use. */
export class BundleLoader {
  private readonly loaded = new Map<string, unknown>();
  private readonly caches = new Map<CodeCache, vm.Script>();
  private readonly cacheFolder = path.join(stateFolder(process.env), 'cache', 'code');

  /** Each `use` has its own caches, since it pays for all the code that they hold. */
  constructor(
    private readonly folder: string,
    private readonly use: string,
  ) {}

  load(name: string): unknown {
    if (!this.loaded.has(name)) this.loaded.set(name, this.evaluate(name));
    return this.loaded.get(name);
  }

  hasCacheFolder(): boolean {
    return fs.existsSync(this.cacheFolder);
  }

  saveCaches(): void {
    for (const [cache, script] of this.caches) cache.learnFrom(script);
  }

  private evaluate(name: string): unknown {
    const filename = path.join(this.folder, `${name}.cjs`);
    // The build writes ASCII.
    const source = fs.readFileSync(filename, 'latin1');
    // V8 would run a stale cache for other source of equal length, so the name holds the bundle's hash.
    const hash = source.slice(2, HASH_LINE_LENGTH);
    const cache = new CodeCache(
      path.join(this.cacheFolder, `${name}.${this.use}.${hash}.${process.version}-${process.arch}`),
    );
    const script = new vm.Script(source, { filename, cachedData: cache.data });
    this.caches.set(cache, script);
    const bundle = { exports: {} };
    const load = (id: string): unknown => (id.startsWith(BUNDLE) ? this.load(id.slice(BUNDLE.length)) : require(id));
    script.runInThisContext()(filename, this.folder, bundle, load, cache.entriesRun);
    return bundle.exports;
  }
}
