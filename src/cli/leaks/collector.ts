import type { AddedFile } from '../../git/changes.ts';
import type { Commit } from '../../git/history.ts';
import type { Zone } from '../../registry/zones.ts';
import type { Audience, Leak, Scanner, ScanOptions } from '../../scan/types.ts';
import { isMisread } from '../../support/content.ts';
import type { Sighting } from './baseline.ts';
import type { Copy } from './copies.ts';
import { type LeakFinding, type Location, type Report, remedyFor, type SkippedFile } from './findings.ts';

/** Who reads the report. */
export interface ReportReader {
  maySee(context: string): boolean;
  /** Hides what the reader may not learn from a path. */
  mask(text: string): string;
}

export const PERSON: ReportReader = { maySee: () => true, mask: (text) => text };

type Origin = Pick<Location, 'commit' | 'pushed'>;

/** Scans texts, files and commits into one report. */
export class Collector {
  readonly report: Report = { findings: [], skipped: [], scanned: { files: 0, commits: 0 } };
  readonly sightings = new Map<LeakFinding, Sighting>();
  private readonly skippedPaths = new Set<string>();

  constructor(
    private readonly scanner: Scanner,
    private readonly reader: ReportReader,
    private readonly personalData: boolean,
    /** If given, secret files are findings themselves. */
    private readonly zoneOf?: (file: AddedFile) => Zone | undefined,
  ) {}

  add(finding: LeakFinding, sighting: Sighting): void {
    this.report.findings.push(finding);
    this.sightings.set(finding, sighting);
  }

  /** `inRepo` is the file from the top of its repo. */
  async text(
    text: string,
    audience: Audience,
    form: ScanOptions['form'],
    location: Location,
    inRepo = location.path,
  ): Promise<void> {
    const options = { audience, form, fileName: location.path, personalData: this.personalData };
    const leaks = text ? await this.scanner.scan(text, options) : [];
    if (leaks.length === 0) return;
    const path = location.path && (await this.shown(location.path));
    const file = inRepo && (await this.scanner.maskSecrets(inRepo));
    let lineStart = { line: 1, offset: 0 };
    for (const leak of leaks) {
      const { line, start, end } = leak;
      if (line !== lineStart.line) lineStart = { line, offset: text.lastIndexOf('\n', start) + 1 };
      const position = form === 'name' ? {} : { line, column: start - lineStart.offset + 1 };
      const remedy = remedyFor(leak.kind, location);
      const finding = { ...this.describe(leak), ...location, path, ...position, remedy };
      // A key of several lines is the same key when it is indented, or checked out with other line ends.
      this.add(finding, { file, text: text.slice(start, end).replace(/\s+/g, '') });
    }
  }

  async file(file: AddedFile, audience: Audience, origin: Origin = {}, inRepo = file.path): Promise<void> {
    const { path, newName, text, skipped } = file;
    const zone = (newName || text.trim() || skipped) && this.zoneOf?.({ ...file, path: inRepo });
    if (zone) await this.zone(zone, path, origin, inRepo);
    await this.text(newName, audience, 'name', { where: 'file-name', path, ...origin }, inRepo);
    if (skipped) await this.skip(path, skipped);
    if (skipped && !text) return;
    if (!origin.commit) this.report.scanned.files++;
    await this.text(text, audience, 'file', { where: 'content', path, ...origin }, inRepo);
  }

  async commit(commit: Commit, audience: Audience, pushed: boolean): Promise<void> {
    const origin = { commit: commit.id, pushed };
    this.report.scanned.commits++;
    if (isMisread(commit.message)) await this.skip(`the message of ${commit.id.slice(0, 8)}`, 'invalid-text');
    await this.text(commit.message, audience, 'message', { where: 'message', ...origin });
    for (const file of commit.files()) await this.file(file, audience, origin);
  }

  private async zone({ kind, pattern }: Zone, path: string, origin: Origin, inRepo: string): Promise<void> {
    const location: Location = { where: 'content', path: await this.shown(path), ...origin };
    const detail = pattern ? `in the secret zone ${pattern}` : kind;
    const finding = { kind: 'zone', label: 'a secret file', detail, ...location } as const;
    this.add({ ...finding, remedy: remedyFor('zone', location) }, { file: await this.shown(inRepo), text: '' });
  }

  async copy({ here: { path, commit }, original: { repo, path: first } }: Copy, unpushed: Set<string>): Promise<void> {
    const origin = commit ? { commit, pushed: !unpushed.has(commit) } : {};
    const location: Location = { where: 'content', path: await this.shown(path), ...origin };
    const original = { repo: repo.name, path: await this.shown(first) };
    this.report.findings.push({
      kind: 'copy',
      label: 'a copied file',
      detail: `${original.repo} had it first, as ${original.path}`,
      context: repo.context,
      ...location,
      original,
      remedy: remedyFor('copy', location),
    });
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
