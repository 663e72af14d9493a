import { verdicts } from '../../support/verdicts.ts';
import { API, CART, useWorld, WEB } from '../../support/world.ts';

const world = useWorld();
const NODE_PROJECT = 'echo {} > package.json; git add package.json; git commit -qm Package package.json';

verdicts(
  world,
  'with an edit, an untracked file and a stash',
  { tier: 'deny', given: NODE_PROJECT },
  {
    'loss.discard-all': `
    git reset -q --hard HEAD
    git reset local/main --hard
    git reset --har
    git checkout .
    git checkout HEAD -- ./
    git checkout main .
    git checkout -f
    git checkout -fb other
    git checkout -- '*'
    git checkout -- *
    git checkout -- . ':!README.md'
    git restore :/
    git restore -SW .
    git restore --source=HEAD "$PWD"
    git switch --discard-changes main
    git rm -rf .
    git read-tree --reset -u HEAD
    git checkout-index -af
    cd src && git checkout .
    cd src && git restore ..
    cd /tmp && git -C ~/clients/acme/api reset --hard
    cd /tmp && git --git-dir=$HOME/clients/acme/api/.git --work-tree=$HOME/clients/acme/api reset --hard
    git -c alias.wipe='reset --hard' wipe
    git add -A && git reset --hard
    git commit -m Nothing; git reset --hard
    git stash && git stash pop && git reset --hard
    git stash push README.md && git reset --hard
    git -C ../sdk stash && git reset --hard
    git stash list && git reset --hard
    git stash && git stash drop`,
    'loss.clean': `
    git clean -f
    git clean -xdf .
    git clean --force -d -e README.md
    git -c clean.requireForce=false clean -d
    git stash && git clean -fd
    git stash -u && git clean -fdx`,
    'loss.stash': `
    git stash drop stash@{0}
    git stash drop -q 0
    git stash drop "$which"
    git update-ref -d refs/stash`,
    'loss.history': `
    git reflog delete HEAD@{1}
    git lfs migrate import --everything
    bfg --delete-files a.zip .
    git gc --aggressive --prune=all
    git -c gc.reflogExpire=now gc
    git prune
    git-filter-repo --force --invert-paths --path notes.txt`,
    'loss.git-internals': `
    rm -rf ./.git/
    rm .git/index
    rm -rf .git/refs/heads
    mv .git "$TMPDIR"
    truncate -s 0 .git/logs/HEAD
    chmod -R 000 .git
    rm .worktrees/cart/.git
    find .git -type f -delete
    find . -name .git -exec rm -rf {} +`,
    'loss.repo-root': `
    rm -rf "$PWD"
    cd .. && rm -r api/
    rm -rf "$(git rev-parse --show-toplevel)"
    rm -rf ~/clients
    ctx trash ../sdk
    python3 -c "import shutil; shutil.rmtree('../sdk')"`,
    'loss.outside': `
    rm -rf ~/Documents
    rm -r /opt/data/*
    rm -rf ~/notes/*
    rm -rf ~/.gradle
    rsync -a --delete dist/ ~/www/
    rm -rf ~/"$name"
    rm -rf /usr/lib/node_modules
    sudo chown -R nobody /srv
    mv ~/Documents "$TMPDIR"
    find ~/notes -type f | xargs rm
    find ~/notes -mtime +7 -exec rm {} +
    mkdir -p ~/notes/new && rm -rf ~/notes
    node -e "require('fs').rmSync(require('os').homedir() + '/notes', { recursive: true })"`,
    'loss.unknown-target': `
    rm -rf $target
    find "$dir" -name '*.md' -delete
    rm -rf "$dir"/*
    rm -rf "./$name"
    cd "$somewhere" && rm -rf data
    chmod -R 777 "$dir"
    git -C "$repo" clean -fd`,
    'path.protected': 'git checkout main -- migrations/001.sql',
    'zone.write': 'git clean -fx .env',
    snapshot: `
    rm -f ./notes.txt README.md
    rm *.txt
    unlink notes.txt
    rm -rf notes*
    rm ~/notes/todo.md
    : > notes.txt
    date | tee src/app.ts
    cp README.md notes.txt
    cp -r ../sdk/src .
    ln -sf README.md notes.txt
    mv notes.txt /dev/null
    mv notes.txt old.txt && echo x > old.txt
    mv notes.txt old.txt && rm old.txt
    mv src "$TMPDIR/src" && rm -rf "$TMPDIR/src"
    find . -name '*.txt' -delete
    git checkout -- src/app.ts
    git checkout src/app.ts
    git checkout HEAD src
    git checkout --theirs .
    git restore 'src/*.ts'
    git restore $(git diff --name-only)
    git diff --name-only | xargs git checkout --
    git rm -f src/app.ts
    git clean -f notes.txt
    git stash -q; git reset --hard local/main
    git restore src/app.ts && git reset --hard`,
    checkpoint: `
    rm -f "$file"
    rm -rf "src/$name"
    git checkout "$either"
    git add -A && git commit -m Work && git checkout .
    git add src && git checkout .
    git commit -am Work && git reset --hard
    git add . && git commit -m Work && git clean -fd`,
    unsaved: `
    rm -rf node_modules/.cache dist/* coverage .next
    rm -f missing.txt "dist/$name.js"
    rm -rf "/tmp/run-$$" "$TMPDIR"/x "$(mktemp -d)"
    rm -rf "out-$stamp"
    rm -rf .worktrees/cart/dist
    rm -f .git/index.lock
    rmdir src
    rm -rf "$dir/node_modules"
    find "$dir" -name '*.pyc' -delete
    mv notes.txt renamed.txt
    rm -rf ~/sketch/node_modules
    echo x > new.txt && rm new.txt
    echo x > src/util.ts
    echo x > dist/app.js
    npm test > test.log 2>&1
    cp -r ../sdk/migrations copied
    mv src lib
    mv ~/Downloads/report.pdf .
    mv ~/notes docs
    chmod -R u+w .
    find . -name '*.pyc' -delete
    find . -name __pycache__ -type d -prune -exec rm -rf {} +
    find . -name node_modules -prune -exec rm -rf {} +
    find .git -name '*.lock' -delete
    git checkout main
    git checkout -b src
    git checkout -
    git checkout -- README.md
    git switch -c topic
    git reset
    git reset HEAD src/app.ts
    git rm --cached src/app.ts
    git rm -r src
    git clean
    git clean -fdn
    git clean -fd -e notes.txt
    git clean -fdx node_modules dist
    git stash drop stash@{5}
    git branch -d feat/cart
    git tag -d v1
    git gc --prune=2.weeks.ago
    git prune -n
    git reflog expire --dry-run --all
    git worktree remove -f cart && git branch -D feat/cart
    git -C .worktrees/cart reset --hard
    git worktree add .worktrees/new && cd .worktrees/new && git reset --hard main
    git worktree add ~/trial && rm -rf ~/trial
    rm -rf .worktrees/cart && git worktree prune
    cd "$(mktemp -d)" && git init && git reset --hard && git gc --prune=now && rm -rf .git
    git clone ~/remotes/acme/sdk.git vendor/sdk && rm -rf vendor/sdk/.git`,
  },
);

verdicts(
  world,
  'with nothing to lose',
  { tier: 'deny', from: WEB, given: `${NODE_PROJECT}; rm src/util.ts; mkdir -p dist empty; touch dist/a.js` },
  {
    unsaved: `
    git reset --hard
    git checkout -- . && git clean -fdx
    git switch -f main
    git stash clear
    rm -rf src
    echo x >> README.md && git checkout .`,
  },
);

verdicts(
  world,
  'with an edit that status hides',
  { tier: 'deny', from: WEB, given: 'git update-index --assume-unchanged README.md; echo x >> README.md' },
  {
    'loss.discard-all': 'git reset --hard',
    snapshot: 'rm README.md\necho y > README.md',
  },
);

const UNTRACKED_ON_OTHER_BRANCH =
  'git switch -qc other; echo 1 > a.txt; git add .; git commit -qm A; git switch -q main; echo 2 > a.txt';
verdicts(
  world,
  'with an untracked file that another commit has',
  { tier: 'deny', from: WEB, given: UNTRACKED_ON_OTHER_BRANCH },
  {
    'loss.discard-all': 'git reset --hard other\ngit checkout -f other\ngit checkout other -- .',
    snapshot:
      'git checkout other -- a.txt\ngit branch -D other\ngit branch -f other main\ngit switch -C other\ngit branch | grep -v main | xargs git branch -D',
    unsaved: 'git reset --hard\ngit checkout other\ngit branch -m other renamed',
  },
);

verdicts(
  world,
  'with staged work only',
  { tier: 'deny', from: WEB, given: 'echo x >> README.md; git add README.md' },
  {
    'loss.discard-all': 'git reset --hard\ngit checkout HEAD -- .',
    snapshot: 'git restore -SW README.md\nrm README.md',
    unsaved: 'git checkout -- .\ngit restore --staged README.md',
  },
);

verdicts(
  world,
  'with work in a worktree',
  { tier: 'deny', given: 'echo draft > .worktrees/cart/plan.md' },
  {
    'loss.worktree': 'git worktree remove -f cart\ngit worktree remove --force "$path"\nrm -rf .worktrees',
    unsaved: 'git worktree remove .worktrees/cart',
  },
);

verdicts(
  world,
  'in a folder that is no repo',
  { tier: 'deny', from: '~/notes', given: 'mkdir node_modules drafts' },
  {
    'loss.outside': 'rm -rf drafts',
    snapshot: 'rm -rf todo.md',
    unsaved: `rm -rf node_modules dist\nfind . -name '*.pyc' -delete`,
  },
);

const SUBMODULE = 'git submodule -q add ~/remotes/someone/stray.git lib; git commit -qm Lib; echo x >> lib/README.md';
verdicts(
  world,
  'with an edit in a submodule',
  { tier: 'deny', from: WEB, given: SUBMODULE },
  {
    'loss.discard-all': `
    git submodule foreach --recursive git reset --hard
    git submodule foreach 'git checkout .'
    git submodule update --init --force
    git submodule deinit -f lib`,
    snapshot: 'rm -rf lib',
    unsaved: 'git reset --hard\ngit submodule update --init\ngit submodule foreach git status',
  },
);

const BRANCHES = `git switch -qc squashed; echo 1 > a.ts; git add a.ts; git commit -qm A
  git switch -qc unmerged; echo 1 > b.ts; git add b.ts; git commit -qm B; git switch -q feat/retry
  git branch -q twin unmerged; git checkout -q squashed -- a.ts; git commit -qm 'A, squashed' a.ts; echo 1 > run.log`;
verdicts(
  world,
  'for a subagent',
  { tier: 'deny', subagent: true, given: `${NODE_PROJECT}; ${BRANCHES}` },
  {
    'loss.subagent': `
    rm -rf src
    rm ~/notes/todo.md
    git clean -f notes.txt
    git branch -D unmerged twin`,
    snapshot: `
    cp README.md notes.txt
    rm run.log`,
    checkpoint: 'git stash && git reset --hard',
    unsaved: `
    git branch -D unmerged
    git branch -D squashed
    ctx trash notes.txt
    rm -rf dist "$TMPDIR/x"`,
  },
);

verdicts(
  world,
  'for a subagent in its worktree',
  { tier: 'deny', subagent: true, from: API, cwd: CART, given: 'echo 1 > .worktrees/cart/a' },
  {
    snapshot: 'rm a',
    'loss.repo-root': 'rm -rf "$PWD"',
    'loss.subagent': 'rm ~/notes/todo.md',
  },
);

const LENIENT = { rules: { 'loss.discard-all': 'snapshot' } };
verdicts(
  world,
  'with a sweep lowered to snapshot',
  { tier: 'deny', registry: LENIENT },
  { snapshot: 'git reset --hard' },
);
verdicts(
  world,
  'with that, for a subagent',
  { tier: 'deny', registry: LENIENT, subagent: true },
  { 'loss.subagent': 'git reset --hard' },
);

verdicts(
  world,
  'under the strict preset',
  { tier: 'deny', registry: { preset: 'strict' } },
  {
    'strict.add-all': 'git add --all\ngit add -A .\ncd src && git add ..\ngit add :/',
    'strict.delete-untracked': `find . -name '*.txt' -delete`,
    unsaved: 'git add src\ncd "$(mktemp -d)" && git init && git add .',
  },
);
