// What the programs' own source and help say of their targets and commands.
import { lines, verdicts } from '../support/verdicts.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
const only = (platform: string, target: string) => ({ platform, target });

verdicts(
  world,
  'which target a program picks',
  {
    env: { AWS_PROFILE: 'acme' },
    only: /^deploy/,
    repo: {
      deploy: [
        only('aws', 'acme'),
        only('cloudflare', 'shop-staging'),
        only('netlify', 'shop'),
        only('vercel', 'shop'),
        only('pulumi', 'dev'),
      ],
    },
    files: {
      'sls/serverless.yml': 'provider:\n  profile: other',
      'infra/samconfig.toml': '[default.deploy.parameters]\nprofile = "other"',
      '~/.cdk.json': '{"profile": "other"}',
      'app/cdk.json': '{"profile": "acme"}',
      '.netlify/state.json': '{"siteId": "shop"}',
    },
  },
  {
    'deploy.unlisted-target': lines(`
    cd sls && serverless deploy
    sam deploy -t infra/template.yaml
    cdk deploy
    cd app && CDK_PROFILE=other cdk deploy
    wrangler secret put KEY --name shop-staging --env production
    netlify env:clone --to other
    vercel api /v9/projects/other -X PATCH
    PULUMI_OPTION_STACK=other PULUMI_STACK=dev pulumi up`),
    passes: lines(`
    cd sls && serverless deploy --aws-profile acme
    sam deploy
    cd app && cdk deploy
    wrangler secret put KEY --name shop --env staging
    wrangler deploy --name shop-staging --env staging
    netlify env:set A 1 -s builds`),
  },
);

verdicts(
  world,
  'which commands delete',
  { only: /^(cloud|wipe)/ },
  {
    'cloud.delete': lines(`
    vercel api /v9/projects/shop -X DELETE
    vercel api --method=delete /v9/projects/shop
    vercel blob empty-store
    gcloud sql backups restore 7 --restore-instance shop
    gcloud firestore bulk-delete --collection-ids orders
      az storage blob sync -c site -s dist
    wrangler kv key delete cart --binding CACHE --remote
    wrangler kv:key delete cart --binding CACHE
    npx wrangler@3 r2 object delete files/a
    wrangler kv namespace delete --binding CACHE
    wrangler d1 time-travel restore shop
    heroku data:pg:destroy DATABASE -a shop
    helm --kube-as-user admin uninstall api`),
    'cloud.edit-state': ['tofu state remove a.b'],
    'cloud.destroy': ['terraform env delete old'],
    'wipe.forge': ['gh cs delete --all', 'glab opentofu state delete production'],
    passes: lines(`
    vercel api /v9/projects
    wrangler kv key delete cart --binding CACHE
    wrangler r2 object delete files/a
    cdk gc --action print
      az storage blob sync -c site -s dist --delete-destination false
      pulumi state get urn:pulumi:db`),
  },
);

verdicts(
  world,
  "git's newer ways to move a branch",
  { only: /^branch/ },
  {
    'branch.protected-change': lines(`
    git replay --advance main main..feat/retry
    git replay --revert=main HEAD~1..HEAD
    git replay --onto feat/retry HEAD~1..main
    git refs delete refs/heads/main
    git refs update refs/heads/main feat/retry
    git refs rename refs/heads/main refs/heads/old
    git switch main && git history drop HEAD`),
    passes: lines(`
    git replay --advance main --ref-action=print main..feat/retry
    git replay --advance main --ref refs/heads/try main..feat/retry
    git replay --onto main main..feat/retry
    git refs list
    git refs create refs/heads/try HEAD
    git history reword HEAD`),
  },
);
