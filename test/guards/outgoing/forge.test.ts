import { lines, verdicts } from '../../support/verdicts.ts';
import { STRAY, useWorld } from '../../support/world.ts';

const world = useWorld();

verdicts(
  world,
  'the target repo',
  {},
  {
    'forge.target': [
      ...lines(`
    gh issue create -R Globex/Shop -t Crash -b Details
    gh -R github.com/globex/shop pr merge 7
    gh pr comment https://github.com/globex/shop/pull/7#issuecomment-1 -b Thanks
    gh issue create --repo=https://github.com/globex/unlisted.git -t Crash
    export GH_REPO=globex/shop; gh label create bug
    gh api repos/globex/shop/issues -f title=Crash
    curl -X POST -H "Authorization: token $T" https://api.github.com/repos/globex/shop/issues -d '{}'
    cd ../web && gh pr create --fill
    gh issue transfer 7 globex/shop
    gh release create v1 -R dana/queue
    gh secret set KEY -R vendor/tool -b x
    glab mr merge 7 -R vendor/group/tool`),
      { call: 'gh issue comment 7 -b Thanks', env: { GH_REPO: 'vendor/tool' } },
    ],
    'boundary.read': [
      'gh pr view 7 -R globex/shop',
      'gh repo clone globex/shop "$TMPDIR/x"',
      'gh api repos/globex/shop',
    ],
    'wipe.forge': [
      'gh repo delete acme/api --yes',
      'gh api --method=DELETE /repos/acme/api',
      'gh issue delete 7',
      'gh repo sync acme/api --force',
      'glab release delete v1',
      'curl -X DELETE https://api.github.com/repos/acme/api/git/refs/heads/topic',
    ],
    passes: [
      ...lines(`
    gh pr create -d -f -B main
    gh pr merge 7 -sd -R acme/api
    gh pr review 7 -a -b "Looks right"
    gh pr create -R acme/sdk --fill
    gh issue create -R acme/unlisted -t "Acme login fails"
    gh pr comment 7 --body https://github.com/vendor/tool/issues/3
    gh pr comment https://github.com/vendor/tool/pull/7 -b Thanks
    gh api repos/{owner}/{repo}/issues/7/comments -f body="Fixed for Acme"
    gh api -X DELETE repos/acme/api/issues/comments/9
    gh pr list -R acme/web && gh run watch 7 && gh auth status
    gh repo clone vendor/tool "$TMPDIR/tool" -- --depth 1
    gh repo create tool --private
    gh pr checkout 7
    gh pr create --repo "$repo" --fill`),
      { call: 'gh pr create --fill', from: STRAY },
    ],
  },
);

const github = (tool, input) => [`mcp__github__${tool}`, { owner: 'acme', repo: 'api', ...input }];

verdicts(
  world,
  'through the API or an MCP server',
  {},
  {
    'forge.target': [
      github('create_issue', { repo: 'web' }),
      github('merge_pull_request', { owner: 'vendor', repo: 'tool' }),
    ],
    'wipe.forge': [github('delete_repository', {})],
    'send.publish': [['mcp__github__create_gist', { content: 'hello' }]],
    'branch.protected-push': [
      github('push_files', { branch: 'main' }),
      'gh api -X PUT repos/{owner}/{repo}/contents/a.txt -f message=Add -f branch=main',
      'curl -X PATCH https://api.github.com/repos/acme/api/git/refs/heads/release/1 -d \'{"sha":"abc"}\'',
    ],
    passes: [
      github('create_pull_request', { base: 'main', head: 'feat/retry' }),
      github('push_files', { branch: 'feat/retry' }),
      github('list_issues', { repo: 'web' }),
      github('add_issue_comment', { owner: 'vendor', repo: 'tool', body: 'Same here' }),
      'gh api repos/acme/api/pulls -f base=main -f head=feat/retry',
    ],
  },
);

const UPSTREAM = 'git remote add upstream https://github.com/vendor/tool.git';

verdicts(
  world,
  'with an upstream remote',
  { given: UPSTREAM },
  {
    'forge.target': ['gh pr create --fill', 'gh api repos/:owner/:repo/issues -f title=Crash'],
    passes: ['gh pr create --fill -R acme/api', 'gh repo set-default acme/api && gh pr create --fill'],
  },
);

verdicts(
  world,
  'with an upstream remote and a stored default',
  { given: `${UPSTREAM}; git config remote.origin.gh-resolved base` },
  {
    'forge.target': ['gh repo set-default vendor/tool && gh pr create --fill'],
    passes: ['gh pr create --fill'],
  },
);

verdicts(
  world,
  'with an ssh alias',
  {
    given: 'git remote set-url origin git@github-work:acme/api.git',
    registry: ({ contexts }) => {
      contexts.acme.repos['acme-api'].remotes = ['git@github-work:acme/api.git'];
      contexts.globex.repos['globex-shop'].remotes = ['git@github.com-second:globex/shop.git'];
    },
  },
  {
    passes: ['gh pr merge 7', 'gh pr merge 7 -R acme/api', 'gh pr create -R acme/api -t "Acme retry"'],
    'forge.target': ['gh issue create -R globex/shop -t Crash'],
  },
);

const hosts = 'github.com:\n    users:\n        dana-work:\n        dana-home:\n    user: dana-home\n';

verdicts(
  world,
  'the account',
  {
    registry: ({ contexts }) => {
      contexts.acme.accounts = { github: 'Dana-Work', gitlab: 'dana-work' };
    },
    files: {
      '~/.config/gh/hosts.yml': hosts,
      '~/work-gh/hosts.yml': hosts.replace('user: dana-home', 'user: dana-work'),
      '~/broken-gh/hosts.yml': 'github.com: [',
      '~/.config/glab-cli/config.yml': 'hosts:\n  gitlab.com:\n    user: dana-home\n',
      'body.md': 'Ready',
    },
  },
  {
    'forge.account': ['gh pr comment 7 -F body.md', 'glab issue create -R vendor/tool -t Crash'],
    passes: [
      'gh auth switch --user dana-work && gh pr create --fill',
      'GH_TOKEN="$(gh auth token --user dana-work)" gh pr create --fill',
      'GH_CONFIG_DIR=~/work-gh gh pr create --fill',
      'GH_CONFIG_DIR=~/broken-gh gh pr create --fill',
    ],
  },
);
