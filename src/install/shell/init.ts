// `ctx shell-init` runs whenever a shell starts, so the binary comes here without loading oclif.
import fs from 'node:fs';
import path from 'node:path';
import type { Interfaces } from '@oclif/core';
import { writeAll } from '../../support/stdio.ts';
import { completionScript } from './completion.ts';
import type { ShellName } from './dialects.ts';
import { wrapperFunction } from './wrapper.ts';

export async function main([shell]: string[], program: string): Promise<number> {
  const manifest = path.join(program, '../../oclif.manifest.json');
  const { commands }: Interfaces.Manifest = JSON.parse(fs.readFileSync(manifest, 'utf8'));
  writeAll(
    1,
    `${wrapperFunction(shell as ShellName)}\n${completionScript(shell as ShellName, Object.values(commands))}\n`,
  );
  return 0;
}
