import { describe, expect, it } from 'vitest';
import { judgeCall } from '../../support/judge.ts';
import { verdicts } from '../../support/verdicts.ts';
import { API, useWorld } from '../../support/world.ts';

const world = useWorld();

verdicts(
  world,
  'the many ways to a protected path',
  { files: { '~/template/migrations/001.sql': 'select 2;', '~/other/src/new.ts': '' } },
  {
    passes: ['cp -R ~/other/. .'],
    'path.protected': [
      'cp -R ~/template/. .',
      'grep -rl orders . | xargs sed -i s/orders/sales/',
      'touch migrations/002.sql',
      'rm -r migrations',
      'git rm migrations/001.sql',
      'git mv migrations/001.sql migrations/002.sql',
      'cp README.md migrations/',
      'sed -i s/int/bigint/ */*.sql',
      'echo x > .worktrees/cart/migrations/001.sql',
    ],
  },
);

verdicts(
  world,
  'a folder that is copied over the whole repo',
  { files: { 'update/migrations/001.sql': 'select 2;\n', 'theme/src/colours.ts': '' }, only: /^path/ },
  {
    'path.protected': ['rsync -a update/ .', 'cp -R update/. .', 'rsync -a --exclude dist update/ .'],
    passes: [
      'rsync -a --exclude migrations update/ .',
      'rsync -a --exclude "*.sql" update/ .',
      'cp -R theme/. .',
      'rsync -a --exclude .env --exclude config ./ .worktrees/cart/',
    ],
  },
);

verdicts(
  world,
  "a negation in .claude/protected.txt lifts its own lines, and not the registry's",
  { files: { '.claude/protected.txt': '*.md\n!README.md\n!migrations/**\n!migrations/001.sql\n' } },
  {
    'path.protected': ['echo x >> migrations/001.sql', 'touch migrations/002.sql', 'rm -r migrations', 'touch a.md'],
    passes: ['echo x >> README.md'],
  },
);

describe('.claude/protected.txt', () => {
  const CLEAN = '# by hand\nsrc/util.ts\nlegal/  # reviewed\n!legal/draft.md\n계약/*.md\n';
  it.each([
    ['as typed', CLEAN],
    ['with a BOM and CRLF', `\ufeff${CLEAN.replace('# by hand\n', '').replaceAll('\n', '\r\n')}`],
    ['with blank lines and spaces', CLEAN.replaceAll('\n', ' \t\n\n  ')],
    ['with CR alone', CLEAN.replaceAll('\n', '\r')],
    ['in UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
    ['in capitals', CLEAN.toUpperCase()],
    ['decomposed', CLEAN.normalize('NFD')],
  ])('holds %s', async (_, text) => {
    world.write(`${API}/.claude/protected.txt`, text);
    const isStopped = async (file) => (await judgeCall(world, `echo x >> ${file}`)).rules.includes('path.protected');
    for (const file of ['src/util.ts', 'SRC/Util.ts', 'legal/terms.md', '계약/안.md', '계약/안.md'.normalize('NFD')])
      expect(await isStopped(file), file).toBe(true);
    for (const file of ['src/app.ts', 'legal/draft.md', '계약/안.txt']) expect(await isStopped(file), file).toBe(false);
  });

  it.each(['utf16le', 'latin1'] as const)(
    'stops a write and says why, if it is in %s with no mark',
    async (encoding) => {
      world.write(`${API}/.claude/protected.txt`, Buffer.from('café/\n', encoding));
      await expect(judgeCall(world, 'echo x >> src/app.ts')).rejects.toThrow('protected.txt is not UTF-8 text');
    },
  );
});
