import { beforeAll, describe, expect, it } from 'vitest';
import { judgeCall } from '../../support/judge.ts';
import { setUpWorld, verdicts } from '../../support/verdicts.ts';
import { API, CART, QUEUE, SHOP, STRAY, useWorld, WEB } from '../../support/world.ts';

const world = useWorld();

const on = (platform, target, more = {}) => ({ platform, target, ...more });

const SET_UP = {
  files: {
    '~/.kube/config': 'current-context: globex-prod\n',
    'package.json': JSON.stringify({ scripts: { ship: 'helm upgrade api chart', preview: 'fly deploy -a acme-pr-1' } }),
  },
  registry: ({ contexts: { acme, globex, personal } }) => {
    acme.repos['acme-api'].deploy.push(
      on('fly', 'acme-*'),
      on('fly', 'acme-live', { humanOnly: true }),
      on('fly', 'acme-next', { branches: ['main', 'release/*'] }),
      on('aws', 'Preview*', { disposable: true }),
      on('terraform', 'pr-*', { disposable: true }),
      on('terraform', 'prod'),
      on('kubernetes', 'kind-*', { disposable: true }),
      { command: 'npm run deploy:preview' },
      { command: 'make release', humanOnly: true },
      { command: './scripts/push.sh', branches: ['main'] },
    );
    globex.env.AWS_PROFILE = 'heron';
    globex.repos['globex-shop'].deploy.push(
      on('fly', 'acme-lookalike'),
      on('terraform', 'staging'),
      on('heroku', '*'),
      on('netlify', 'both'),
    );
    acme.repos['acme-sdk'].deploy = [on('netlify', 'both')];
    personal.repos.queue.deploy = [on('heroku', 'queue-docs')];
  },
  only: /^(deploy|cloud)\./,
  hides: /heron|lookalike/i,
};

verdicts(world, 'whose target it is', SET_UP, {
  'deploy.foreign-target': [
    'kubectl get pods',
    { call: 'kubectl get pods', from: WEB },
    { call: 'kubectl get pods', from: STRAY },
    { call: 'kubectl get pods', from: QUEUE },
    'kubectl config use-context globex-prod',
    'kubectl config view --minify --context globex-prod',
    'npm run ship',
    'aws s3 ls --profile heron',
    'export AWS_PROFILE=heron',
    'AWS_PROFILE=heron terraform plan',
    { call: 'aws s3 ls --profile acme', from: SHOP },
    'firebase functions:log --project globex-prod',
    'fly status -a acme-lookalike',
    'heroku restart -a queue-docs',
    'git push https://git.heroku.com/queue-docs.git HEAD:main',
    'kubectl config delete-context globex-prod',
    'echo { > .firebaserc; firebase deploy -P globex-prod',
  ],
  passes: [
    { call: 'kubectl get pods', from: SHOP },
    { call: 'kubectl get pods', from: '~/notes' },
    'kubectl config get-contexts',
    'kubectl config use-context acme-staging && kubectl get pods',
    'npm run ship -- --kube-context acme-staging',
    'AWS_PROFILE=heron aws s3 ls --profile acme',
    'netlify status --site both',
    { call: 'terraform workspace select staging && terraform apply', from: WEB },
    'heroku logs -a anything',
    'heroku logs -a queue-docs',
    'git push --dry-run https://git.heroku.com/queue-docs.git HEAD:main',
  ],
});

verdicts(world, 'the arguments of a tool', SET_UP, {
  'deploy.foreign-target': [
    ['mcp__gcp__get', { name: 'projects/globex-prod/topics/orders' }],
    ['mcp__db__query', { options: { projects: ['globex-prod'] } }],
    ['mcp__aws__call_aws', { cli_command: 'aws s3 ls --profile heron' }],
    ['mcp__aws__list_buckets', { profile: 'heron' }],
  ],
  passes: [
    ['mcp__birds__find', { name: 'heron' }],
    ['mcp__terraform__plan', { workspace: 'staging' }],
    ['mcp__k8s__list_pods', { context: 'acme-prod' }],
    ['mcp__k8s__apply', { context: 'acme-staging' }],
    ['mcp__tracker__create_issue', { project: 'acme-live' }],
  ],
  'deploy.human-only deploy.branch': [['mcp__k8s__apply', { context: 'acme-prod' }]],
});

verdicts(world, "a repo's list", SET_UP, {
  'deploy.unlisted-target': [
    'aws s3 cp README.md s3://site/',
    'cd ../sdk && fly deploy -a other',
    'cd "$TMPDIR" && fly deploy -a other',
    'for app in acme-a other; do fly deploy -a $app; done',
  ],
  passes: [
    { call: 'aws s3 cp README.md s3://site/', from: WEB },
    { call: 'fly deploy', from: WEB },
    'fly deploy -a acme-anything',
    'fly deploy -a "acme-pr-$(date +%s)"',
    'npm run preview',
    'git switch main && fly deploy -a acme-next',
    'git checkout -b release/2 && fly deploy -a acme-next',
  ],
  'deploy.unresolved-target': [
    'fly deploy',
    'kubectl --context acme-staging --server https://10.0.0.1 apply -f k8s',
    'fly deploy -a "acme-$(pick)"',
  ],
  'deploy.human-only': ['fly deploy -a acme-live', { call: 'fly deploy -a acme-live', from: WEB }],
  'deploy.branch': [
    'fly deploy -a acme-next',
    { call: 'fly deploy -a acme-next', from: CART },
    'git switch main && git switch - && fly deploy -a acme-next',
    'git switch main && gh pr checkout 12 && fly deploy -a acme-next',
    'git -C ../sdk switch main && fly deploy -a acme-next',
  ],
});

verdicts(world, "a repo's own commands", SET_UP, {
  'deploy.branch': [
    'npm run-script deploy',
    'npm --silent run deploy:prod -- --force',
    'npm run -w api deploy',
    'yarn deploy',
    'yarn workspace api run deploy',
    'pnpm --filter api deploy:prod',
    'bun run deploy',
    'node --run deploy',
    'CI=1 timeout 600 npm run deploy',
    'cd ../sdk && npm --prefix ../api run deploy',
    'scripts/push.sh now',
    'bash -e scripts/push.sh',
    'cd src && ../scripts/push.sh',
    `sh ${API}/scripts/push.sh`,
  ],
  'deploy.human-only': ['make -j4 test release'],
  passes: [
    'make -n release',
    'make release-notes',
    'npm run deploy:preview',
    'npm run predeploy-check',
    'yarn add deploy',
    'bash -n scripts/push.sh',
    'cd ../sdk && npm run deploy',
    { call: 'npm run deploy', from: WEB },
    'git switch main && npm run deploy',
  ],
});

verdicts(world, 'disposable stacks', SET_UP, {
  passes: [
    'pulumi destroy -y -s org/app/preview-1',
    'pulumi stack rm preview-1 --yes',
    'TF_WORKSPACE=pr-1 terraform destroy',
    'terraform workspace select pr-1 && terraform state rm a.b',
    'cdk destroy PreviewApi PreviewWeb --profile acme',
    'sam delete --stack-name Preview1 --profile acme',
    'kubectl --context kind-dev delete namespace shop',
  ],
  'cloud.destroy': [
    { call: 'pulumi destroy -y -s preview-1', from: WEB },
    'TF_WORKSPACE=prod terraform destroy',
    'cdk destroy PreviewApi Database --profile acme',
    'cdk destroy "*" --profile acme',
  ],
  'deploy.unlisted-target': ['sam delete --stack-name Preview1 --profile other'],
});

describe('with those entries', () => {
  beforeAll(() => setUpWorld(world, SET_UP));

  it('needs the line itself to name a disposable stack', async () => {
    expect((await judgeCall(world, 'terraform destroy', { env: { TF_WORKSPACE: 'pr-1' } })).rules).toEqual([
      'cloud.destroy',
    ]);
  });

  it.each([
    ['helm upgrade api chart', 'name the target: --kube-context acme-staging.'],
    ['sls deploy', 'name the target: --aws-profile acme.'],
    ['terraform apply', 'put TF_WORKSPACE=prod before the command.'],
    ['echo "app =" > fly.toml; fly deploy', '~/clients/acme/api/fly.toml is not valid TOML'],
  ])('the denial of %s says what to do', async (command, advice) => {
    expect((await judgeCall(world, command)).denial).toContain(advice);
  });

  it('the denial reaches an agent through the built hook', () => {
    const input = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'kubectl apply -f k8s/' } });
    const { status, stderr } = world.ctx(['hook'], { input });
    expect(status).toBe(2);
    expect(stderr).toContain('the kubernetes context from ~/.kube/config belongs to another context');
  });
});
