import { WORLD_SECRETS } from '../../../src/cli/demo/world.ts';
import { verdicts } from '../../support/verdicts.ts';
import { QUEUE, SHOP, useWorld } from '../../support/world.ts';

const world = useWorld();
const write = (file, content = 'text') => ['Write', { file_path: `HOME/${file}`, content }];
const clone = (folder, url = '') =>
  `git init -q -b main ${folder}; echo 1 > ${folder}/a.py; ${url && `git -C ${folder} remote add origin ${url};`}`;
const folders = { acme: { folders: ['~/clients/acme'] }, globex: { folders: ['~/clients/globex/', '~/docs/gx'] } };
const loose = { '~/clients/globex/dump.csv': 'a,b', '~/clients/acme/plan.md': 'plan', '~/docs/gx/fees.md': 'fees' };
const MOBILE = '~/clients/acme/mobile';
const VALUE = ['q8Zr', 'Lm2x', 'Vt7k', 'Hs4w', 'Pn9d'].join('');

verdicts(
  world,
  'loose files in folders',
  {
    contexts: { ...folders, acme: { ...folders.acme, secretZones: ['*.dump'], protectedPaths: ['contracts/**'] } },
    files: { ...loose, '~/docs/gx/.env': `API_TOKEN=${VALUE}\n`, '~/clients/acme/db.dump': 'x' },
    given: 'ln -s ~/docs/gx ~/shortcut',
  },
  {
    'boundary.read': [
      'cp ~/clients/globex/dump.csv fixture.csv',
      'cat ~/shortcut/fees.md',
      'grep -r fees ~/docs',
      'tar czf /tmp/all.tgz ~/docs',
      { call: 'cat ~/docs/gx/fees.md', from: '~/clients/acme' },
      { call: 'cat ~/docs/gx/fees.md', from: QUEUE },
    ],
    'boundary.write': [write('clients/globex/todo.md'), 'rm -rf ~/docs', 'mv README.md ~/docs/gx/'],
    'zone.read': ['cat ~/clients/acme/db.dump'],
    'path.protected': [write('clients/acme/contracts/a.md')],
    'leak.name': [write('clients/acme/plan.md', 'As for Globex')],
    'leak.value': [write('clients/acme/api/src/key.ts', VALUE)],
    passes: [
      'cat ../plan.md',
      'echo "Acme is done" >> ../plan.md',
      'grep -r fees ~/docs --exclude-dir=gx',
      'ls ~/docs',
      'echo note > ~/docs/mine.md',
      { call: `echo Globex > fees.md; touch ${SHOP}/new.ts`, from: '~/docs/gx' },
    ],
  },
);

verdicts(
  world,
  'the deepest registration',
  {
    contexts: { acme: { folders: ['~/clients'] }, globex: { folders: ['~/clients/acme/web/partner'] } },
    files: { ...loose, '~/clients/acme/web/partner/deal.md': 'deal' },
  },
  {
    'boundary.read': [`cat ${SHOP}/README.md`, 'cat ../web/partner/deal.md', 'grep -r deal ../web'],
    passes: ['cat ~/clients/globex/dump.csv', 'cat ../web/README.md'],
  },
);

verdicts(
  world,
  'a clone in a folder',
  {
    contexts: { ...folders, acme: { ...folders.acme, branches: { protected: ['main'] }, exceptions: ['Globex Hall'] } },
    given: `${clone(MOBILE)} ${clone('~/clients/globex/new')} cd ${MOBILE}
      git config user.name 'Dana Kim'; git config user.email dana@acme.test
      git add .; git commit -qm Start; git worktree add -q -b side ~/side`,
    from: '~/clients/acme/api',
  },
  {
    'boundary.read': ['cat ~/clients/globex/new/a.py', { call: 'cat ~/side/a.py', from: SHOP }],
    'boundary.write': ['touch ../mobile/b.py', { call: 'touch ../api/b.py', from: MOBILE }],
    'branch.protected-commit': [{ call: 'git commit --allow-empty -m Fix', from: MOBILE }],
    'leak.name': [{ call: 'echo Globex > b.py', from: MOBILE }],
    'remote.push': [{ call: 'git push git@github.com:globex/other.git side', from: MOBILE }],
    passes: [
      'cat ../mobile/a.py',
      { call: 'echo "Acme at Globex Hall" > b.py; cat ../api/README.md ../plan.md', from: MOBILE },
      { call: 'git commit --allow-empty -m "Acme fix"', from: '~/side' },
      { call: 'touch mobile/b.py api/b.py', from: '~/clients/acme' },
    ],
  },
);

verdicts(
  world,
  'a clone elsewhere',
  {
    given: [
      clone('~/src/app', 'https://github.com/Globex/app'),
      clone('~/src/alias', 'git@github-work:globex/alias.git'),
      clone('~/src/hosted', 'ssh://git@git.globex.test:2222/team/x.git'),
      clone('~/lab/mine', 'git@github.com:dana/mine.git'),
      clone('~/lab/react', 'git@github.com:vendor/other.git'),
      clone('"$TMPDIR/try"', 'git@github.com:acme/try.git'),
    ].join(''),
    repos: {
      'globex-shop': {
        remotes: ['git@github.com:globex/shop.git', 'git@github.com:vendor/shop.git', 'git@github.com:dana/shop.git'],
      },
    },
  },
  {
    'boundary.read': [
      'cat ~/src/app/a.py',
      'cat ~/src/alias/a.py',
      'cat ~/src/hosted/a.py',
      'grep -r 1 ~/src',
      'git clone git@github.com:globex/unheard-of.git "$TMPDIR/x"',
    ],
    passes: [
      'grep -r 1 ~/lab',
      'cat ~/lab/mine/a.py ~/lab/react/a.py',
      'touch "$TMPDIR/try/b.py"; rm -rf "$TMPDIR/try"',
      { call: write('src/app/README.md', 'The Globex app'), from: '~/src/app' },
    ],
  },
);

verdicts(
  world,
  'one context that sees another',
  {
    contexts: { acme: { sees: ['north'] }, north: { terms: ['Northwind'], folders: ['~/north'], sees: ['globex'] } },
    files: {
      '~/north/design.md': 'Northwind buttons',
      '~/north/hours.md': 'Globex 2h',
      '~/north/.env': `API_TOKEN=${VALUE}\n`,
    },
    repo: { links: ['queue'] },
    hides: /north/i,
  },
  {
    'boundary.read': [`cat ${SHOP}/README.md`],
    'boundary.write': ['touch ~/north/new.md'],
    'zone.read': ['cat ~/north/.env'],
    'leak.value': [`echo ${VALUE} > key.txt`],
    'leak.name': ['cp ~/north/hours.md .', `echo Northwind >> ${QUEUE}/README.md`, `cp ~/north/design.md ${QUEUE}`],
    passes: ['grep -r buttons ~/north/design.md', 'cp ~/north/design.md .', 'git commit -am "Use Northwind buttons"'],
  },
);

verdicts(
  world,
  'a context that sees all',
  { contexts: { acme: { sees: ['*'] } }, from: SHOP },
  { 'boundary.read': ['cat ~/clients/acme/api/README.md'], 'leak.value': [`echo ${WORLD_SECRETS.acme} > a`] },
);

verdicts(
  world,
  "a context's own deploy entries",
  {
    contexts: {
      former: { deploy: [{ platform: 'kubernetes', target: 'old-prod' }] },
      north: {
        folders: ['~/north'],
        deploy: [
          { platform: 'kubernetes', target: 'nw-prod', humanOnly: true },
          { platform: 'kubernetes', target: 'nw-dev' },
          { command: './ship.sh', humanOnly: true },
        ],
      },
    },
    files: { '~/north/app.yml': '' },
    from: '~/north',
  },
  {
    'deploy.foreign-target': ['kubectl --context old-prod get pods'],
    'deploy.human-only': ['kubectl --context nw-prod apply -f app.yml', './ship.sh'],
    'deploy.unlisted-target': ['kubectl --context unknown apply -f app.yml'],
    passes: ['kubectl --context nw-dev apply -f app.yml', 'kubectl --context nw-prod get pods'],
  },
);
