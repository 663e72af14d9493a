// The many ways to one accident: each line must be stopped by the rule that it stands under.
import { describe, expect, it } from 'vitest';
import { judgeCall } from '../support/judge.ts';
import { API, SHOP, useWorld } from '../support/world.ts';

const world = useWorld();

const STOPPED = {
  'boundary.read': [
    'cloc ~/clients',
    'some-tool ~/clients/globex/shop/missing.json',
    `ls ${SHOP}`,
    `cd ${SHOP} && npm test`,
    `git -C ${SHOP} log -p`,
    'cat ~/clients/*/*/README.md',
    'rg retries ../..',
    'find ~ -name "*.ts" | head',
    'find / -name app.ts',
    'tree ~/clients',
    'ls -R ~',
    'tar czf /tmp/all.tgz -C ~ clients',
    'rsync -a ~/clients/ /tmp/all',
    `diff -r src ${SHOP}/src`,
    `node ${SHOP}/src/app.ts`,
    `npm install ${SHOP}`,
    `ln -s ${SHOP} borrowed`,
    `make -C ${SHOP}`,
    `node -p "fs.readFileSync(os.homedir() + '/clients/globex/shop/README.md', 'utf8')"`,
    `while read -r line; do echo "$line"; done < ${SHOP}/README.md`,
  ],
  'boundary.write': [
    "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: ../web/a.ts\n+x\n*** End Patch\nEOF",
    'npx create-next-app ../web/site',
    'cd ../web && cargo new tool',
    'ffmpeg -i in.mov ../web/out.mp4',
    'rename s/ts/js/ ../web/src/*.ts',
    'ast-grep run -p a -r b -U ../web/src',
    "tmux new -d -c ../web 'touch a'",
    "hyperfine 'touch ../web/a'",
    'gcp README.md ../web/',
    'git config -f ../web/settings.ini a.b c',
    'git bisect run touch ../web/a',
    'case prod in dev) d=.;; prod) d=../web;; esac; touch $d/a',
    'echo \'a ../web\' | while read -r name dir; do touch "$dir/$name"; done',
    "python3 - <<'EOF'\nfrom shutil import copy as put\nput('README.md', '../web')\nEOF",
    "python3 - <<'EOF'\ndef patch(file):\n    open(file, 'w')\npatch('../web/a')\nEOF",
    "python3 -c \"source, target = 'a', '../web/a'; open(target, 'w')\"",
    "node -e \"const { writeFile: put } = require('node:fs/promises'); put('../web/a', '')\"",
    'ln -s ../web there && echo x > there/a.txt',
    'cd .. && cd web && mkdir docs',
    'pushd ../web; touch a; popd',
    'cp -t ../web/src src/app.ts',
    'install -m 644 README.md ../web/',
    'tar xzf a.tgz -C ../web',
    'unzip a.zip -d ../web',
    'rsync -a src/ ../web/src/',
    'patch -d ../web -p1 < a.diff',
    'perl -pi -e s/1/2/ ../web/src/app.ts',
    'find ../web/src -name "*.ts" | xargs sed -i s/1/2/',
    'find .. -name "*.ts" -exec sed -i s/1/2/ {} +',
    'grep -rl retries ~/clients/acme | xargs sed -i s/1/2/',
    'ls ../web/src/*.ts | head -1 | xargs rm',
    'for d in ../*/; do (cd "$d" && npm update); done',
    'npx prettier --write ../web/src',
    'npm --prefix ../web install',
    'cd ../web && pip install -t vendor requests',
    'cd ../web && uv add requests',
    'chmod -R g+w ../web',
    'curl -o ../web/logo.png https://example.test/logo.png',
    'git diff > ../web/work.diff',
    'git clone https://example.test/tool.git ../web/vendor/tool',
    'echo x > "../web/$(date +%s).log"',
    "python3 -c \"import shutil; shutil.copy('README.md', '../web')\"",
    "python3 -c \"import os; os.chdir('../web'); open('a', 'a')\"",
    'ruby -e \'File.write("../web/a", "x")\'',
    'awk \'{ print > "../web/a" }\' README.md',
    'touch ../WEB/../web/a',
  ],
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
    'tail -n1 ./.env',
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
    'grep -r PORT --include="*env*" .',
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
  'path.protected': [
    'grep -rl orders . | xargs sed -i s/orders/sales/',
    'touch migrations/002.sql',
    'rm -r migrations',
    'git rm migrations/001.sql',
    'git mv migrations/001.sql migrations/002.sql',
    'cp README.md migrations/',
    'sed -i s/int/bigint/ */*.sql',
    'echo x > .worktrees/cart/migrations/001.sql',
  ],
  'guard.files': [
    'jq . ~/.config/ctx/workspaces.json',
    'grep -r terms ~/.config',
    'tail ~/.local/state/ctx/log/current.jsonl',
    'mv ~/.config/ctx ~/.config/ctx.off',
    'sed -i /ctx/d ~/.claude/settings.json',
    'chmod -x .git/hooks/commit-msg',
    'rm -rf .git/hooks',
    'printf "[core]\\nhooksPath=/dev/null\\n" >> .git/config',
    "python3 -c \"import json; json.dump({}, open('.claude/settings.json', 'w'))\"",
    'rm "$(command -v ctx)"',
    'claude plugin install tool',
    'claude config set disableAllHooks true',
  ],
  'guard.commands': ['npx ctx-supervisor pause 1h', 'sh -c "ctx uninstall --yes"', 'pnpm remove -g ctx-supervisor'],
};

describe.each(Object.entries(STOPPED))('%s', (rule, commands) => {
  it.each(commands)('stops %s', async (command) => {
    const { rules, denial } = await judgeCall(world, command);
    expect(rules).toContain(rule);
    expect(denial).not.toMatch(/globex/i);
  });
});

describe('.claude/protected.txt', () => {
  const CLEAN = '# by hand\nsrc/util.ts\nlegal/  # reviewed\n!legal/draft.md\n계약/*.md\n';
  it.each([
    ['as typed', CLEAN],
    ['with a BOM and CRLF', `\ufeff${CLEAN.replace('# by hand\n', '').replaceAll('\n', '\r\n')}`],
    ['with blank lines and spaces', CLEAN.replaceAll('\n', ' \t\n\n  ')],
    ['in capitals', CLEAN.toUpperCase()],
    ['decomposed', CLEAN.normalize('NFD')],
  ])('holds %s', async (_, text) => {
    world.write(`${API}/.claude/protected.txt`, text);
    const isStopped = async (file) => (await judgeCall(world, `echo x >> ${file}`)).rules.includes('path.protected');
    for (const file of ['src/util.ts', 'SRC/Util.ts', 'legal/terms.md', '계약/안.md', '계약/안.md'.normalize('NFD')])
      expect(await isStopped(file), file).toBe(true);
    for (const file of ['src/app.ts', 'legal/draft.md', '계약/안.txt']) expect(await isStopped(file), file).toBe(false);
  });
});

it('finds a registered zone in a folder that also holds a .env', async () => {
  world.write(`${API}/config/.env`, 'PORT=1');
  expect((await judgeCall(world, 'rm -rf config')).rules).toContain('zone.write');
});
