import fs from 'node:fs';
import path from 'node:path';
import { decode, withLineFeeds } from './content.ts';
import { attempt, errorCode } from './errors.ts';

const DEFAULT_MAX_BYTES = 16 * 1024 * 1024;

/** A file's times come from a coarser clock than `Date.now`. */
export const FILE_CLOCK_SLACK_MS = 20;

/** Stands in for `readText`, to ask about a text that is not on disk yet. */
export type TextSource = (file: string) => string | undefined;

export const statOf = (file: string): fs.Stats | undefined =>
  attempt(() => fs.statSync(file, { throwIfNoEntry: false }));

/** Like `statOf`, for the link itself. */
export const entryOf = (file: string): fs.Stats | undefined =>
  attempt(() => fs.lstatSync(file, { throwIfNoEntry: false }));

export const isFolder = (file: string): boolean => statOf(file)?.isDirectory() ?? false;

export const listFolder = (folder: string): fs.Dirent[] =>
  attempt(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];

/** Undefined for anything but a readable regular file within the size: reading a FIFO would never end. */
export function readBytes(file: string, maxBytes = DEFAULT_MAX_BYTES): Buffer | undefined {
  const stat = statOf(file);
  return stat?.isFile() && stat.size <= maxBytes ? attempt(() => fs.readFileSync(file)) : undefined;
}

export function readText(file: string, maxBytes?: number): string | undefined {
  const bytes = readBytes(file, maxBytes);
  return bytes && withLineFeeds(decode(bytes));
}

export function readJson(file: string, maxBytes?: number): unknown {
  const text = readText(file, maxBytes);
  return text === undefined ? undefined : attempt(() => JSON.parse(text));
}

/** Changes whenever the file does. */
export const stampOf = (stat: fs.Stats): string => `${stat.ino}:${stat.size}:${stat.mtimeMs}:${stat.ctimeMs}`;

/** Undefined if the file is missing. */
export function currentStamp(file: string): string | undefined {
  const stat = statOf(file);
  return stat && stampOf(stat);
}

/** Whether this process is kept from reading something. A sandbox may put a device over a file, or an empty volume over a folder. */
export function isWithheld(file: string): boolean {
  const parent = path.dirname(file);
  try {
    fs.accessSync(file, fs.constants.R_OK);
  } catch (error) {
    return errorCode(error) === 'ENOENT' ? isWithheld(parent) : /^(EACCES|EPERM)$/.test(errorCode(error) ?? '');
  }
  const entry = entryOf(file);
  if (!entry?.isDirectory()) return entry?.isCharacterDevice() ?? false;
  return entry.dev !== statOf(parent)?.dev && listFolder(file).length === 0;
}
