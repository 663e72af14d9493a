import { describe, expect, it } from 'vitest';
import { inBashGrammar } from '../../../src/shell/zsh/grammar.ts';
import { itReads } from '../../support/effects.ts';
import { verdicts } from '../../support/verdicts.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld();
const env = { SHELL: '/bin/zsh' };
const FIRST = 'a=(../web dist); rm -rf ${a[1]}';

verdicts(
  world,
  "the agent's shell decides",
  { files: { 'tidy.zsh': `#!/usr/bin/env zsh\n${FIRST}\n` } },
  {
    'boundary.write': [
      { call: FIRST, env },
      { call: FIRST, env: { SHELL: '/bin/bash', CLAUDE_CODE_SHELL: '/opt/homebrew/bin/zsh' } },
      { call: `eval '${FIRST}'`, env },
      { call: 'echo x >! ../web/README.md', env },
      `zsh -c '${FIRST}'`,
      './tidy.zsh',
    ],
    'zone.read': [
      { call: 'cat < .env < README.md', env },
      { call: 'source .env; print -r -- ${(U)DB_PASSWORD}', env },
      { call: 'diff =(cat .env) .env.example', env },
    ],
    passes: [
      { call: FIRST, env: { SHELL: '/bin/bash' } },
      { call: `bash -c '${FIRST}'`, env },
      { call: `emulate ksh; ${FIRST}`, env },
      { call: 'a=(dist ../web); rm -rf $a[1]', env },
      { call: 'rm ../web/README.md *.none', env },
      { call: 'key=$(<.env); npm test', env },
    ],
  },
);

verdicts(
  world,
  'start-up files',
  { env, files: { '~/.zshrc': 'source ~/.theme\nsetopt SH_WORD_SPLIT\n' } },
  {
    'boundary.write': ['rm ../web/README.md *.none', 'f="x ../web/README.md"; rm $f'],
  },
);

describe('effects', () =>
  itReads(
    world,
    [
      ['for a (x y) for b (1 2) rm $a$b; rm z', 'delete x1, delete x2, delete y1, delete y2, delete z'],
      ['echo $(for f (x) rm $f) y', 'delete x'],
      ['for f (x) rm $f | cat && rm y$f &! rm z', 'delete x, delete yx, delete z'],
      ['tidy() { rm $1:r }; tidy a.b', 'delete a'],
      ['function tidy { rm $@ }; tidy a b', 'delete a, delete b'],
      ['[ -f README.md ] && rm x', 'delete x'],
      ['a=(README.md b); [[ -f $a[1] && $a[1]:e == md ]] && rm x', 'delete x'],
      ['npm run build; rm x *.none', 'delete x, delete *.none'],
      ['a=(x $(ls) y); rm $a[1] $a[3]', 'delete x, delete …'],
      ['a=(); a+=(x); a+=(y); rm ${a[@]}', 'delete x, delete y'],
      ['rm "${UNSET:-x}" ${PWD:t}', 'delete x, delete api'],
    ],
    'zsh',
  ));

it.each([
  `echo 'for f (a) >! $a[1]' "x >! (y)" # >! (z)`,
  "cat <<'EOF' > x\nfor f (a) it's >! $a:h\nEOF\nls",
  `git commit -m "$(cat <<'EOF'\nIt's done (mostly)\nEOF\n)"`,
  'if [[ $a =~ ^(x|y)$ ]]; then (cd a; ls 2>&1) | wc; fi; (( n > 1 )) && echo $((n*(2)))',
  'case $1 in a|b) ls ;; (c) ls ;; *) ls; esac; f() { ls; }; declare -a x=(1 2)',
  'for f in a do; do echo done; done; for ((i=0; i<2; i++)); do find . \\( -name x \\) -exec ls {} \\; ; done',
  'while read -r f; do ls; done < <(ls) >&2',
])('what bash also has stays as it is: %s', (source) => expect(inBashGrammar(source).text).toBe(source));

it('a position leads back to the line where it was typed', () => {
  const source = 'for f (a b)\n\n  echo $f:h\nrm x';
  const { text, placeInSource } = inBashGrammar(source);
  expect(placeInSource(text.indexOf('rm x'))).toBe(source.indexOf('rm x'));
});
