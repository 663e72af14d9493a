// Describes the built commands, so that a run loads one of them instead of all. Tab completion is made from it too.
import fs from 'node:fs';
import { Plugin } from '@oclif/core';

const plugin = new Plugin({ root: process.cwd(), ignoreManifest: true, errorOnManifestCreate: true });
await plugin.load();
fs.writeFileSync('oclif.manifest.json', JSON.stringify(plugin.manifest));
