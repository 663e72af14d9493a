import { beforeAll, describe, expect, it } from 'vitest';
import { judgeCall } from '../../support/judge.ts';
import { API, CART, QUEUE, SHOP, STRAY, useWorld, WEB } from '../../support/world.ts';

const world = useWorld();

const on = (platform, target, more = {}) => ({ platform, target, ...more });

beforeAll(() => {
  world.write('~/.kube/config', 'current-context: globex-prod\n');
  world.write(
    `${API}/package.json`,
    JSON.stringify({ scripts: { ship: 'helm upgrade api chart', preview: 'fly deploy -a acme-pr-1' } }),
  );
  world.editRegistry(({ contexts: { acme, globex, personal } }) => {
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
  });
});

/** Each row is a call, the rules that must find it, and where the session starts. */
function judged(rows) {
  it.each(rows.map(([call, rules = '', from = API]) => [call, rules, from]))('%j: %s', async (call, rules, from) => {
    const verdict = await judgeCall(world, call, { from });
    expect(verdict.rules.filter((rule) => /^(deploy|cloud)\./.test(rule)).join(' ')).toBe(rules);
    if (from !== SHOP) expect(verdict.denial ?? '').not.toMatch(/globex|heron|lookalike/i);
  });
}

const FOREIGN = 'deploy.foreign-target';

describe('whose target it is', () => {
  judged([
    ['kubectl get pods', FOREIGN],
    ['kubectl get pods', FOREIGN, WEB],
    ['kubectl get pods', FOREIGN, STRAY],
    ['kubectl get pods', FOREIGN, QUEUE],
    ['kubectl get pods', '', SHOP],
    ['kubectl get pods', '', '~/notes'],
    ['kubectl config get-contexts'],
    ['kubectl config use-context acme-staging && kubectl get pods'],
    ['kubectl config use-context globex-prod', FOREIGN],
    ['kubectl config view --minify --context globex-prod', FOREIGN],
    ['npm run ship', FOREIGN],
    ['npm run ship -- --kube-context acme-staging'],
    ['aws s3 ls --profile heron', FOREIGN],
    ['export AWS_PROFILE=heron', FOREIGN],
    ['AWS_PROFILE=heron terraform plan', FOREIGN],
    ['AWS_PROFILE=heron aws s3 ls --profile acme'],
    ['aws s3 ls --profile acme', FOREIGN, SHOP],
    ['firebase functions:log --project globex-prod', FOREIGN],
    ['fly status -a acme-lookalike', FOREIGN],
    ['netlify status --site both'],
    ['terraform workspace select staging && terraform apply', '', WEB],
    ['heroku logs -a anything'],
    ['heroku logs -a queue-docs'],
    ['heroku restart -a queue-docs', FOREIGN],
    ['git push https://git.heroku.com/queue-docs.git HEAD:main', FOREIGN],
    ['git push --dry-run https://git.heroku.com/queue-docs.git HEAD:main'],
    ['kubectl config delete-context globex-prod', FOREIGN],
    ['echo { > .firebaserc; firebase deploy -P globex-prod', FOREIGN],
  ]);
});

describe('the arguments of a tool', () => {
  judged([
    [['mcp__gcp__get', { name: 'projects/globex-prod/topics/orders' }], FOREIGN],
    [['mcp__db__query', { options: { projects: ['globex-prod'] } }], FOREIGN],
    [['mcp__aws__call_aws', { cli_command: 'aws s3 ls --profile heron' }], FOREIGN],
    [['mcp__aws__list_buckets', { profile: 'heron' }], FOREIGN],
    [['mcp__birds__find', { name: 'heron' }]],
    [['mcp__terraform__plan', { workspace: 'staging' }]],
    [['mcp__k8s__list_pods', { context: 'acme-prod' }]],
    [['mcp__k8s__apply', { context: 'acme-staging' }]],
    [['mcp__k8s__apply', { context: 'acme-prod' }], 'deploy.human-only deploy.branch'],
    [['mcp__tracker__create_issue', { project: 'acme-live' }]],
  ]);
});

describe("a repo's list", () => {
  judged([
    ['aws s3 cp README.md s3://site/', 'deploy.unlisted-target'],
    ['aws s3 cp README.md s3://site/', '', WEB],
    ['cd ../sdk && fly deploy -a other', 'deploy.unlisted-target'],
    ['cd "$TMPDIR" && fly deploy -a other', 'deploy.unlisted-target'],
    ['for app in acme-a other; do fly deploy -a $app; done', 'deploy.unlisted-target'],
    ['fly deploy', 'deploy.unresolved-target'],
    ['fly deploy', '', WEB],
    ['kubectl --context acme-staging --server https://10.0.0.1 apply -f k8s', 'deploy.unresolved-target'],
    ['fly deploy -a acme-anything'],
    ['fly deploy -a "acme-pr-$(date +%s)"'],
    ['fly deploy -a "acme-$(pick)"', 'deploy.unresolved-target'],
    ['npm run preview'],
    ['fly deploy -a acme-live', 'deploy.human-only'],
    ['fly deploy -a acme-live', 'deploy.human-only', WEB],
    ['fly deploy -a acme-next', 'deploy.branch'],
    ['fly deploy -a acme-next', 'deploy.branch', CART],
    ['git switch main && fly deploy -a acme-next'],
    ['git checkout -b release/2 && fly deploy -a acme-next'],
    ['git switch main && git switch - && fly deploy -a acme-next', 'deploy.branch'],
    ['git switch main && gh pr checkout 12 && fly deploy -a acme-next', 'deploy.branch'],
    ['git -C ../sdk switch main && fly deploy -a acme-next', 'deploy.branch'],
  ]);
});

describe("a repo's own commands", () => {
  const spellings = [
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
  ];
  judged([
    ...spellings.map((command) => [command, 'deploy.branch']),
    ['make -j4 test release', 'deploy.human-only'],
    ['make -n release'],
    ['make release-notes'],
    ['npm run deploy:preview'],
    ['npm run predeploy-check'],
    ['yarn add deploy'],
    ['bash -n scripts/push.sh'],
    ['cd ../sdk && npm run deploy'],
    ['npm run deploy', '', WEB],
    ['git switch main && npm run deploy'],
  ]);
});

describe('disposable stacks', () => {
  judged([
    ['pulumi destroy -y -s org/app/preview-1'],
    ['pulumi stack rm preview-1 --yes'],
    ['pulumi destroy -y -s preview-1', 'cloud.destroy', WEB],
    ['TF_WORKSPACE=pr-1 terraform destroy'],
    ['terraform workspace select pr-1 && terraform state rm a.b'],
    ['TF_WORKSPACE=prod terraform destroy', 'cloud.destroy'],
    ['cdk destroy PreviewApi PreviewWeb --profile acme'],
    ['cdk destroy PreviewApi Database --profile acme', 'cloud.destroy'],
    ['cdk destroy "*" --profile acme', 'cloud.destroy'],
    ['sam delete --stack-name Preview1 --profile acme'],
    ['sam delete --stack-name Preview1 --profile other', 'deploy.unlisted-target'],
    ['kubectl --context kind-dev delete namespace shop'],
  ]);

  it('needs the line itself to name the stack', async () => {
    expect((await judgeCall(world, 'terraform destroy', { env: { TF_WORKSPACE: 'pr-1' } })).rules).toEqual([
      'cloud.destroy',
    ]);
  });
});

describe('the denial', () => {
  it.each([
    ['helm upgrade api chart', 'name the target: --kube-context acme-staging.'],
    ['sls deploy', 'name the target: --aws-profile acme.'],
    ['terraform apply', 'put TF_WORKSPACE=prod before the command.'],
    ['echo "app =" > fly.toml; fly deploy', '~/clients/acme/api/fly.toml is not valid TOML'],
  ])('of %s says what to do', async (command, advice) => {
    expect((await judgeCall(world, command)).denial).toContain(advice);
  });

  it('reaches an agent through the built hook', () => {
    const input = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'kubectl apply -f k8s/' } });
    const { status, stderr } = world.ctx(['hook'], { input });
    expect(status).toBe(2);
    expect(stderr).toContain('the kubernetes context from ~/.kube/config belongs to another context');
  });
});
