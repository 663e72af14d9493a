import { expect, it } from 'vitest';
import { judgeCall } from '../../support/judge.ts';
import { verdicts } from '../../support/verdicts.ts';
import { API, useWorld } from '../../support/world.ts';

const world = useWorld();

verdicts(
  world,
  'the many ways to a secret file',
  {},
  {
    'zone.read': [
      'source .env && printenv DB_PASSWORD',
      'set -a; . ./.env; env',
      'dotenv -- printenv',
      'node --env-file=.env -p process.env.DB_PASSWORD',
      'python3 -c "from dotenv import dotenv_values; print(dotenv_values())"',
      "git ls-files -oi --exclude-standard '*.env' | xargs cat",
      'cat .env | tee /tmp/copy | wc -l',
      'cat ~/.s3cfg',
      'pygmentize .env',
      'less .env',
      'tail -n2 ./.env',
      'cat .e*',
      'cat < .env',
      'echo "$(< .env)"',
      'grep PASSWORD .env',
      'rg -n PASSWORD .env*',
      'sed -n 1p .env',
      'awk -F= "{print \\$2}" .env',
      'cut -d= -f2 .env',
      'xxd .env',
      'diff .env .env.example',
      'find . -name ".env" -exec cat {} \\;',
      'find . -name ".env*" | xargs cat',
      'for f in .env*; do cat "$f"; done',
      'while read -r line; do echo "$line"; done < .env',
      'yq .pool config/prod/db.yml',
      'cat config/*/*.yml',
      'cp -r config /tmp/config',
      'cp -r . /tmp/copy',
      'zip -r /tmp/keys.zip ~/.ssh',
      'grep -r key ~/.aws',
      'cat "$HOME"/.ssh/id_*',
      'ln .env plain.txt',
      'ln -s .env plain.txt && cat plain.txt',
      'git show HEAD:.env',
      'git diff --no-index /dev/null .env',
      'python3 -c "print(open(\'.env\').read())"',
      "node -e \"console.log(require('fs').readFileSync('.env', 'utf8'))\"",
      'perl -ne print .env',
      'cat .ENV',
      'grep -r PASSWORD --include="*env*" .',
      'find . -name "*.yml" -exec cat {} +',
    ],
    'zone.write': [
      'grep -rl PORT=3000 . | xargs sed -i s/3000/4000/',
      'dotenv set PORT 4000',
      'sed -i s/3000/4000/ .env',
      'echo A=1 | tee -a .env',
      'mv .env .env.bak',
      'rm -rf config',
      ': > .env',
      'echo key >> ~/.aws/credentials',
      'ssh-keygen -f ~/.ssh/id_ed25519 -N ""',
    ],
    'zone.stage': ['git hash-object -w .env', 'git stash --all'],
  },
);

it('finds a registered zone in a folder that also holds a .env', async () => {
  world.write(`${API}/config/.env`, 'PORT=1');
  expect((await judgeCall(world, 'rm -rf config')).rules).toContain('zone.write');
});
