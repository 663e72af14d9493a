import { afterEach, expect, it, vi } from 'vitest';
import { withProgress } from '../../../src/cli/ui/progress.ts';

afterEach(() => vi.restoreAllMocks());

async function written({ asJson = false, out = true, err = true }) {
  let text = '';
  vi.spyOn(process, 'stdout', 'get').mockReturnValue({ isTTY: out } as any);
  const write = (more) => {
    text += more;
  };
  vi.spyOn(process, 'stderr', 'get').mockReturnValue({ isTTY: err, columns: 80, write } as any);
  await withProgress(asJson, async (show) => {
    for (const share of [0.5, 0.501]) show('Reading', share);
  });
  return text;
}

it('shows each change once on a terminal, and clears the line', async () => {
  expect(await written({})).toBe('\r\x1b[KReading… 50%\r\x1b[K');
});

it.each([{ asJson: true }, { out: false }, { err: false }])('shows nothing with %o', async (how) => {
  expect(await written(how)).toBe('');
});
