import fs from 'node:fs';
import { LineReader, openRegularFile } from '../../state/lines.ts';
import { CURRENT_LOG, entriesIn, type LogEntry } from '../../state/log.ts';
import { statePath } from '../../state/store.ts';
import { statOf } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';

/** The entries that are written after its creation, across rotations. */
export class LogFollower {
  private readonly file: string;
  private reader?: LineReader;

  constructor(host: Host) {
    this.file = statePath(host, CURRENT_LOG);
    this.open(statOf(this.file)?.size);
  }

  *newEntries(): Generator<LogEntry> {
    if (this.reader) {
      const { descriptor } = this.reader;
      // Asked before reading, so that nothing written just before a rotation is missed.
      const isRotated = statOf(this.file)?.ino !== fs.fstatSync(descriptor).ino;
      yield* entriesIn(this.reader.newLines());
      if (!isRotated) return;
      fs.closeSync(descriptor);
    }
    this.open();
    yield* entriesIn(this.reader?.newLines() ?? []);
  }

  private open(position?: number): void {
    const descriptor = openRegularFile(this.file);
    this.reader = descriptor === undefined ? undefined : new LineReader(descriptor, position);
  }
}
