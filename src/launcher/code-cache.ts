// V8's code cache for the bundles, which halves the cost of starting them.
import fs from 'node:fs';
import path from 'node:path';
import type vm from 'node:vm';

/**
 * A cache holds only the functions that have run, so the first runs each add theirs. After that a few do, and each that
 * runs a lazy entry which is new to it. The file's last line lists those that it knows.
 */
const LEARNING_RUNS = 8;
const SHARE_OF_LATER_RUNS = 0.02;
const LINE_FEED = 10;
const KEPT_FOR_MS = 7 * 24 * 3600_000;

/**
 * V8 does not check a cache for damage, and may crash on it. So a file's modification time is set to the number of runs
 * that it has learnt from: any other write leaves a real date, and the file is then ignored.
 */
export class CodeCache {
  readonly data?: Buffer;
  /** The bundle adds each lazy entry that it runs. */
  readonly entriesRun = new Set<string>();
  private readonly known: string[] = [];
  private readonly runs: number = 0;

  constructor(private readonly file: string) {
    try {
      const stat = fs.statSync(file);
      if (!stat.isFile() || stat.mtimeMs > LEARNING_RUNS * 1000) return;
      const bytes = fs.readFileSync(file);
      const end = bytes.lastIndexOf(LINE_FEED);
      this.data = bytes.subarray(0, end);
      this.known = bytes.toString('latin1', end + 1).split(' ');
      this.runs = stat.mtimeMs / 1000;
    } catch {
      // The cache only saves time.
    }
  }

  /** Call after the real work. */
  learnFrom(script: vm.Script): void {
    const [runs, known] = script.cachedDataRejected ? [0, []] : [this.runs, this.known];
    const news = [...this.entriesRun].filter((entry) => !known.includes(entry));
    if (runs === LEARNING_RUNS && news.length === 0 && Math.random() > SHARE_OF_LATER_RUNS) return;
    const draft = `${this.file}.${process.pid}`;
    try {
      fs.mkdirSync(path.dirname(draft), { recursive: true, mode: 0o700 });
      if (runs === 0) this.removeOldCaches();
      const entries = Buffer.from(`\n${[...known, ...news].join(' ')}`);
      fs.writeFileSync(draft, Buffer.concat([script.createCachedData(), entries]), { mode: 0o600, flush: true });
      fs.utimesSync(draft, new Date(), Math.min(runs + 1, LEARNING_RUNS));
      fs.renameSync(draft, this.file);
    } catch {
      // As above.
    }
  }

  private removeOldCaches(): void {
    const folder = path.dirname(this.file);
    for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
      if (Date.now() - fs.statSync(file).ctimeMs > KEPT_FOR_MS) fs.rmSync(file);
    }
  }
}
