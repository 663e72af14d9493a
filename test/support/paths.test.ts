// Few Linux machines can mount a volume that ignores letter case, so Node's own calls are made to ignore it.
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { realEntry, realPath } from '../../src/support/paths.ts';
import { foldName } from '../../src/support/patterns.ts';
import { verdicts } from './verdicts.ts';
import { API, useWorld } from './world.ts';

const world = useWorld();
const inApi = (name) => world.path(`${API}/${name}`);

function foldNames() {
  const { readdirSync, existsSync } = fs;
  const stored = (file) => {
    if (typeof file !== 'string' || !file.startsWith(`${world.home}/`)) return file;
    const [folder, name] = [stored(path.dirname(file)), path.basename(file)];
    const names = existsSync(`${folder}/`) ? readdirSync(folder) : [];
    return `${folder}/${names.find((each) => foldName(each) === foldName(name)) ?? name}`;
  };
  for (const name of ['existsSync', 'lstatSync', 'statSync', 'readdirSync', 'readFileSync']) {
    const real = fs[name];
    vi.spyOn(fs as any, name).mockImplementation((file, ...rest) => real(stored(file), ...rest));
  }
}

describe('a volume that ignores letter case', () => {
  beforeAll(foldNames);
  afterAll(() => void vi.restoreAllMocks());

  it('paths get the spelling that is stored', () => {
    world.write(inApi('Cafe\u0301/a.txt'), '');
    fs.symlinkSync('src', inApi('link'));
    expect(realPath(inApi('CAF\u00c9/A.TXT'))).toBe(inApi('Cafe\u0301/a.txt'));
    expect(realPath(inApi('SRC/New/File'))).toBe(inApi('src/New/File'));
    expect(realEntry(inApi('LINK'))).toBe(inApi('link'));
  });

  verdicts(
    world,
    'calls',
    { files: { 'src/draft.ts': 'new' } },
    {
      'boundary.write': ['rm ../WEB/readme.md', ['Write', { file_path: 'HOME/Clients/Acme/Web/x', content: '' }]],
      'loss.git-internals': ['rm -rf .GIT'],
      'guard.files': ['echo > ~/.Config/CTX/Workspaces.json'],
      snapshot: ['rm -rf Src', 'cd SRC && rm Draft.ts'],
      unsaved: ['mv src Src', 'echo x > ../API/new.txt'],
    },
  );
});

it('on any other volume a name stays as it is typed', () => {
  world.write(inApi('twin'), '');
  world.write(inApi('TWIN'), '');
  for (const name of ['twin', 'TWIN', 'Twin', 'SRC', 'Src/util.ts']) {
    expect([realPath(inApi(name)), realEntry(inApi(name))]).toEqual([inApi(name), inApi(name)]);
  }
});
