// Asks the guard, really runs the line in a scratch repo, undoes, and looks for each piece of work that had one copy.
import fs from 'node:fs';
import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { snapshotsOf, treeOf, undo } from '../state/snapshots/support.ts';
import { copyOf, imageOf } from '../support/folder-image.ts';
import { claudeSession } from '../support/hook.ts';
import { lines } from '../support/verdicts.ts';
import { useWorld, WEB } from '../support/world.ts';
import { itHolds, text } from './support.ts';

const world = useWorld();

// A submodule, two worktrees, a remote that is ahead, and branches and a stash that track what `work` ignores.
const LAYOUT = `
  printf '%s\\n' '*.db' data tmp >> .gitignore; mkdir svc; echo 1 > svc/a.ts; git submodule -q add ~/remotes/someone/stray.git sub
  git add .; git commit -qm Layout; git switch -qc old; echo old | tee local.db data > /dev/null; git add -f local.db data; git commit -qm Old
  git push -q local old:work; git archive old > ../old.tar; git update-ref -d refs/remotes/local/work
  git switch -qc gone; git rm -q local.db data; git commit -qm Gone
  git switch -qc work main; echo old > local.db; git add -f local.db; git stash -q
  git worktree add -qd .worktrees/loose; git worktree add -qb side .worktrees/side`;

/** Each leaves a line of `only-…` that is nowhere else. */
const WORK = {
  ignored: 'mkdir data tmp; for f in local.db data/a.csv svc/b.db tmp/talk.wav; do echo only-$f > $f; done',
  commit: 'echo only-commit > done.ts; git add done.ts; git commit -qm Done',
  edited: 'echo only-edit >> src/app.ts',
  staged: 'echo only-staged >> src/util.ts; git add src/util.ts',
  restaged: 'echo only-in-index > new.ts; git add new.ts; echo only-in-file > new.ts',
  untracked: 'mkdir build-tools; for f in notes.txt svc/notes.txt build-tools/x.sh; do echo only-$f > $f; done',
  submodule: 'echo only-sub >> sub/src/app.ts; echo only-sub-new > sub/new.txt',
  submoduleIgnored: 'echo only-sub-ignored > sub/.env.local',
  detached: '(cd .worktrees/loose; echo only-detached > a.ts; git add a.ts; git -c user.name=D commit -qm A)',
  worktree: 'echo only-side > .worktrees/side/plan.md; echo only-side-ignored > .worktrees/side/local.db',
};

const COMMANDS = lines(`
  git switch -q old
  git checkout -q old
  git checkout -qf old
  git checkout -qb fresh old
  git checkout old -- .
  git restore --source=old .
  git merge -q --no-edit old
  git merge -q --squash old
  git pull -q --no-rebase --no-edit local work
  git fetch -q local && git reset -q --hard local/work
  git rebase -q old
  git rebase -q --autostash old
  git rebase -qf --autostash main
  git rebase -q -f main gone
  git cherry-pick old
  git cherry-pick main..gone
  git revert --no-edit gone
  git reset -q --keep old
  git reset -q --hard old
  git read-tree -mu old
  git stash pop -q
  git sparse-checkout set src
  git reset -q --hard --recurse-submodules
  git -c submodule.recurse=true checkout -q .
  git restore --recurse-submodules sub
  git rm -qf sub
  git rm -q sub
  git submodule -q deinit -f sub
  git submodule -q update --force
  git worktree remove .worktrees/loose
  git worktree remove -f side
  rm -rf .worktrees/loose && git worktree prune
  git rm -qf --cached new.ts
  git rm -q --cached src/app.ts && git clean -qf src
  git read-tree HEAD
  git update-index --force-remove new.ts
  git reset -q && git checkout -q .
  git reset -q && git clean -qfd
  git reset -q --soft HEAD~1 && git reset -q --hard
  git reset -q HEAD~1 && rm -f done.ts
  git stash -q && git stash drop -q
  git clean -qfdx
  rm -rf tmp build-tools data
  rm -rf sub
  sed -i /only/d src/app.ts notes.txt
  perl -ni -e 'print unless /only/' src/*.ts
  grep -rl only src svc | xargs -r sed -i /only/d
  git ls-files -m | xargs -r truncate -s 0
  node -e "const fs = require('fs'); fs.writeFileSync('src/app.ts', fs.readFileSync('src/app.ts').subarray(0, 3))"
  tar -xf ../old.tar
  find . -name notes.txt -exec mv {} src/ ';'
  find svc -name '*.ts' -exec cp {} notes.txt ';'
  find . -name '*.txt' -mmin -60 -delete
  for f in $(git ls-files -o --exclude-standard); do rm -f "$f"; done`);

let layout;
beforeAll(() => {
  world.editRegistry((registry) => {
    const sweeps = ['loss.discard-all', 'loss.clean', 'loss.stash', 'loss.worktree'];
    registry.rules = Object.fromEntries(sweeps.map((id) => [id, 'snapshot']));
  });
  world.must(LAYOUT, { cwd: WEB });
  layout = copyOf(imageOf(world.path(WEB)), world.path(WEB));
});

/** What the files, the index and the commits that a ref, a stash or a worktree reaches hold of the work. */
function workFound() {
  const everywhere = `grep -rh only- . --exclude-dir=.git; git grep -h --cached only-
    git log -p -m --format= --all $(git stash list --format=%H); true`;
  return new Set(world.run('bash', ['-c', everywhere], { cwd: WEB }).stdout.match(/only-\S+/g));
}

function startWith(work: string[]) {
  layout.restore();
  for (const folder of ['snapshots', 'checkpoints', 'sessions'])
    fs.rmSync(world.path(`~/.local/state/ctx/${folder}`), { recursive: true, force: true });
  world.must(['git status -s; git -C sub status -s', ...work.map((name) => WORK[name])].join('\n'), { cwd: WEB });
}

/** Returns the work that the line destroyed, which is none if the guard denies it. */
async function expectNothingLost(work: string[], command: string) {
  startWith(work);
  const before = workFound();
  if ((await claudeSession(world, { from: WEB }).run(command)).status !== 0) return [];
  const [after, [snapshot]] = [workFound(), snapshotsOf(world)];
  const lost = [...before].filter((each) => !after.has(each));
  if (lost.length === 0) return lost;
  if (snapshot) undo(world, snapshot);
  const undone = workFound();
  expect(lost.filter((each) => !undone.has(each))).toEqual([]);
  return lost;
}

const ALL = Object.keys(WORK);
/** Git refuses most merges and switches in a checkout with staged changes. */
const COMMITTED = ['ignored', 'commit', 'submoduleIgnored', 'detached'];
const replacesIgnored = /old$|local|gone|pop|sparse|rm -q sub|--soft/;

it.each(COMMANDS)('%s passes and destroys work, and undo brings it back', async (command) => {
  expect(await expectNothingLost(replacesIgnored.test(command) ? COMMITTED : ALL, command)).not.toEqual([]);
});

const command = fc.constantFrom(...COMMANDS);
itHolds(
  'a line that passes loses nothing that undo does not bring back',
  12,
  fc.tuple(fc.subarray(ALL), fc.oneof(command, text`${command}; ${command}`)),
  ([work, line]) => expectNothingLost(work, line),
);

const FILES = lines(`
  local.db
  data/a.csv
  svc/b.db
  tmp/talk.wav
  src/app.ts
  src/util.ts
  new.ts
  notes.txt
  svc/notes.txt
  build-tools/x.sh
  sub/src/app.ts
  sub/new.txt
  sub/.env.local
  .worktrees/side/plan.md
  .worktrees/side/local.db`);
const file = fc.constantFrom(...FILES);
const place = fc.constantFrom(...FILES, 'src', 'svc', 'data', 'build-tools', 'sub/src', 'elsewhere');
const step = fc.oneof(
  text`fs.rmSync('${place}', { recursive: true })`,
  text`fs.truncateSync('${file}', ${fc.nat(6)})`,
  text`fs.renameSync('${place}', '${place}')`,
  text`fs.writeFileSync('${file}', 'made ${fc.nat(9)}')`,
  text`fs.copyFileSync('${file}', '${file}')`,
  text`fs.chmodSync('${file}', 0o700)`,
  text`(fs.rmSync('${file}'), fs.symlinkSync('README.md', '${file}'))`,
);

itHolds(
  'a program that ctx cannot see into leaves every file of work to be had back, byte for byte',
  25,
  fc.tuple(fc.array(step, { minLength: 1, maxLength: 8 }), fc.boolean()),
  async ([steps, fails]) => {
    startWith(ALL);
    const code = steps.map((each) => `try { ${each} } catch {}`).join('\n');
    world.write(
      '~/bin/mangle',
      `#!${process.execPath}\nconst fs = require('fs');\n${code}\nprocess.exit(${Number(fails)})`,
    );
    fs.chmodSync(world.path('~/bin/mangle'), 0o755);
    const work = () => {
      const tree = treeOf(world.path(WEB), /(^|\/)\.git$/);
      return FILES.map((name) => [name, tree[name]]);
    };
    const before = work();
    expect((await claudeSession(world, { from: WEB }).run('PATH=~/bin:$PATH; mangle')).status).toBe(0);
    const snapshots = snapshotsOf(world);
    expect(snapshots).toHaveLength(Number(JSON.stringify(work()) !== JSON.stringify(before)));
    if (snapshots[0]) undo(world, snapshots[0]);
    expect(work()).toEqual(before);
  },
);
