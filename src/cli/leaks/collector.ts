import type { AddedFile } from '../../git/changes.ts';
import type { Commit } from '../../git/history.ts';
import type { Audience, Leak, Scanner, ScanOptions } from '../../scan/types.ts';
import { isMisread } from '../../support/content.ts';
import { type Location, type Report, remedyFor, type SkippedFile } from './findings.ts';

/** Who reads the report. */
export interface ReportReader {
  maySee(context: string): boolean;
  /** Hides what the reader may not learn from a path. */
  mask(text: string): string;
}

export const PERSON: ReportReader = { maySee: () => true, mask: (text) => text };

/** Scans texts, files and commits into one report. */
export class Collector {
  readonly report: Report = { findings: [], skipped: [], scanned: { files: 0, commits: 0 } };
  private readonly skippedPaths = new Set<string>();

  constructor(
    private readonly scanner: Scanner,
    private readonly reader: ReportReader,
    private readonly personalData: boolean,
  ) {}

  async text(text: string, audience: Audience, form: ScanOptions['form'], location: Location): Promise<void> {
    const options = { audience, form, fileName: location.path, personalData: this.personalData };
    const leaks = text ? await this.scanner.scan(text, options) : [];
    if (leaks.length === 0) return;
    const path = location.path && (await this.shown(location.path));
    let lineStart = { line: 1, offset: 0 };
    for (const leak of leaks) {
      const { line, start } = leak;
      if (line !== lineStart.line) lineStart = { line, offset: text.lastIndexOf('\n', start) + 1 };
      const position = form === 'name' ? {} : { line, column: start - lineStart.offset + 1 };
      const remedy = remedyFor(leak.kind, location);
      this.report.findings.push({ ...this.describe(leak), ...location, path, ...position, remedy });
    }
  }

  async file(file: AddedFile, audience: Audience, origin: Pick<Location, 'commit' | 'pushed'> = {}): Promise<void> {
    const { path, newName, text, skipped } = file;
    await this.text(newName, audience, 'name', { where: 'file-name', path, ...origin });
    if (skipped) await this.skip(path, skipped);
    if (skipped && !text) return;
    if (!origin.commit) this.report.scanned.files++;
    await this.text(text, audience, 'file', { where: 'content', path, ...origin });
  }

  async commit(commit: Commit, audience: Audience, pushed: boolean): Promise<void> {
    const origin = { commit: commit.id, pushed };
    this.report.scanned.commits++;
    if (isMisread(commit.message)) await this.skip(`the message of ${commit.id.slice(0, 8)}`, 'invalid-text');
    await this.text(commit.message, audience, 'message', { where: 'message', ...origin });
    for (const file of commit.files()) await this.file(file, audience, origin);
  }

  async skip(path: string, reason: SkippedFile['reason']): Promise<void> {
    if (this.skippedPaths.has(path)) return;
    this.skippedPaths.add(path);
    this.report.skipped.push({ path: await this.shown(path), reason });
  }

  private async shown(path: string): Promise<string> {
    return this.reader.mask(await this.scanner.maskSecrets(path));
  }

  private describe({ kind, label, detail, context }: Leak) {
    const isVisible = context === undefined || this.reader.maySee(context);
    return isVisible ? { kind, label, detail, context } : { kind, label, detail: 'of another context' };
  }
}
