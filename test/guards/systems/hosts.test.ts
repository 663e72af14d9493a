import { createHash } from 'node:crypto';
import { verdicts } from '../../support/verdicts.ts';
import { SHOP, useWorld } from '../../support/world.ts';

const world = useWorld();
const contexts = {
  acme: { hosts: ['198.51.100.0/28', 'ac-*', '2001:db8:a::/48'] },
  globex: { hosts: ['203.0.113.0/24', '10.20.0.0/16', 'gx-*', '2001:db8:b::/48'] },
  personal: { domains: ['home.test'] },
};
const files = {
  '~/.ssh/config':
    'Include conf.d/*\r\nHost stage\r\n  HostName stage.acme.test\r\nHost ac-box\r\n  HostName 192.0.2.9\r\n',
  '~/.ssh/conf.d/clients': `Host prod\n HostName prod.globex.test\nHost inner\n HostName 172.16.0.4\n ProxyJump me@prod:22
Host old\n ProxyCommand ssh -q -W %h:%p prod\nHost gx-vm\n HostName 192.0.2.50\nHost gx-git\n HostName github.com
Host ac-lan\n HostName 10.20.0.7\nHost loop\n ProxyJump loop\n`,
  '~/notes/ssh': 'Host box\n HostName 203.0.113.9\n',
  '~/.pg_service.conf': '[own]\nhost=db.acme.test\n[reports]\nhost=db.globex.test\n',
  [`~/.docker/contexts/meta/${createHash('sha256').update('far').digest('hex')}/meta.json`]:
    '{"Name":"far","Endpoints":{"docker":{"Host":"ssh://me@prod"}}}',
  'hosts.ini': '[ours]\nweb1 ansible_host=198.51.100.2\n[theirs]\nweb2 ansible_host=203.0.113.2\n',
  'hosts.yml': 'all:\n  hosts:\n    web2:\n      ansible_host: 203.0.113.2\n',
};

verdicts(
  world,
  'database clients',
  { contexts, files },
  {
    'system.foreign': `
    pg_dump -h db.globex.test app > seed.sql
    pg_dumpall --host=DB.Globex.Test.
    pg_restore -c -h203.0.113.5 -d app dump.bin
    psql postgres://app@db.globex.test:5432/app
    psql 'postgresql://db.acme.test,db.globex.test/app'
    psql 'postgresql:///app?host=db.globex.test'
    psql "dbname=app host=db.globex.test"
    psql -d 'hostaddr=203.0.113.5'
    psql service=reports
    psql 'postgres://[2001:db8:b::5]:5432/app'
    PGHOST=db.globex.test psql -l
    PGHOST=db.globex.test psql postgres:///shop
    export MYSQL_HOST=gx-db; mysqldump app
    mysql -u root -p -h 203.0.113.5 app
    redis-cli -u rediss://cache.globex.test:6380 ping
    redis-cli -h ::ffff:203.0.113.5 ping
    mongosh db.globex.test/app
    mongodump --uri mongodb+srv://cluster.globex.test/app
    mongoexport --host rs0/a.acme.test:27017,b.globex.test:27017 -c users
    sqlcmd -S tcp:db.globex.test,1433 -Q 'select 1'
    cqlsh 203.0.113.5 9042
    DATABASE_URL=postgres://db.globex.test/app npx prisma migrate deploy
    docker run --rm postgres psql -h db.globex.test
    ssh stage psql -h 203.0.113.5`,
    passes: `
    psql -h db.acme.test -c 'select 1'
    psql -h localhost -c "select * from sites where url = 'https://db.globex.test'"
    psql -h /var/run/postgresql app
    psql service=own
    PGHOST=db.globex.test pg_dump -h db.acme.test app
    redis-cli get gx-session
    redis-cli set site https://db.globex.test
    mysql -h 203.0.114.5 app
    psql -h db.notglobex.test`,
  },
);

const env = {
  PGHOST: 'db.globex.test',
  DATABASE_URL: 'postgres://app:p@ss@203.0.113.5/app',
  DOCKER_HOST: 'tcp://gx-ci:2376',
};
verdicts(
  world,
  'inherited variables',
  { contexts, env },
  {
    'system.foreign': [
      { call: 'psql app', says: 'env -u PGHOST' },
      'createdb scratch',
      'psql postgres:///shop',
      'env -u PGHOST pg_dump "$DATABASE_URL"',
      'npx prisma migrate status',
      'sqlx database create',
      'diesel migration generate --diff-schema orders',
      'docker ps',
    ],
    passes: `
    env -u PGHOST psql app
    psql -h db.acme.test app
    psql --version
    pg_restore -l dump.bin
    mysql app
    npx prisma generate
    sqlx migrate add orders
    diesel migration generate orders
    npx knex migrate:make orders
    npm test
    docker -H unix:///var/run/docker.sock exec db psql app`,
  },
);

verdicts(
  world,
  'ssh and its kin',
  { contexts, files },
  {
    'system.foreign': `
    ssh prod uptime
    ssh GX-new
    ssh ssh://deploy@203.0.113.7:2222
    ssh 2001:db8:b::7
    ssh 192.0.2.50
    ssh inner
    ssh old
    ssh -J prod stage
    ssh stage -o ProxyJump=stage,prod
    ssh -o HostName=203.0.113.7 ac-box
    ssh -F ~/notes/ssh box
    ssh -fNL 5432:db.globex.test:5432 stage
    ssh -W 203.0.113.7:22 stage
    autossh -M 0 -N prod
    sshpass -e ssh prod
    scp prod:/var/log/app.log .
    scp 'me@[2001:db8:b::7]:app.log' .
    sftp -P 22 prod
    rsync -av prod:/srv/ backup/
    rsync -e 'ssh -J prod' stage:/srv/a .
    rsync rsync://files.globex.test/pub/a .
    mosh me@prod
    sshfs -p 22 prod:/srv mnt
    ssh-copy-id -i ~/.ssh/id.pub prod
    ansible all -i prod, -m ping
    ansible theirs -i hosts.ini -m ping
    ansible-playbook -i hosts.yml site.yml
    docker -H ssh://me@prod ps
    docker --context far compose up
    docker pull registry.globex.test/shop`,
    passes: `
    ssh stage uptime
    ssh -G prod
    ssh -T git@github.com
    ssh loop
    ssh ac-lan
    ssh -L 8080:localhost:80 stage
    ssh stage cat gx-notes.txt
    ssh nas.home.test
    scp dist/app.js ac-box:/srv/
    scp dist/app.js 192.0.2.9:/srv/
    scp -r src me@198.51.100.4:
    rsync -a dist/ 'me@[2001:db8:a::1]:/srv'
    tar c src | ssh ac-new tar x
    curl -T README.md http://198.51.100.4/up
    ansible-playbook -i hosts.ini -l ours site.yml
    docker pull gx-tools`,
    'send.upload': ['scp dist/app.js 198.51.100.16:/srv/'],
  },
);

verdicts(
  world,
  'web tools and unknown programs',
  { contexts, files },
  {
    'system.foreign': [
      'curl http://203.0.113.7:8080/health',
      'curl -x gx-proxy:3128 https://example.test',
      'curl --resolve example.test:443:203.0.113.7 https://example.test',
      'wget -q 203.0.113.7/dump.sql',
      'nc -z 203.0.113.7 5432',
      'nc -u 203.0.113.7 53',
      'lftp -e "open files.globex.test; ls"',
      'openssl s_client -connect api.globex.test:443',
      'ping -c 1 gx-db',
      'grpcurl api.globex.test:443 list',
      'kcat --brokers=gx-kafka:9092 -L',
      'flyway -url=jdbc:postgresql://db.globex.test/app info',
      'python3 scripts/load.py --host gx-db',
      'API_URL=https://api.globex.test npm start',
      'git clone git@git.globex.test:tools/ci.git "$TMPDIR/ci"',
      'git ls-remote prod:tools/ci.git',
      'git fetch gx-git:vendor/tool.git',
      'gh api --hostname git.globex.test user',
      ['WebFetch', { url: 'http://203.0.113.7/admin' }],
      ['mcp__browser__navigate', { url: 'http://gx-admin/' }],
    ],
    passes: `
    grep -rn db.globex.test src
    echo 203.0.113.7
    git log --grep 203.0.113.7
    make gx-build
    convert gx-logo.png out.png
    pytest -k db.globex.test
    git clone git@github.com:vendor/tool.git "$TMPDIR/tool"`,
  },
);

verdicts(
  world,
  'a host that is named to a third party, and not used',
  { contexts: { globex: { hosts: ['203.0.113.0/24'] } }, only: /^(leak|system)\./ },
  { 'leak.name': ['mytool --author bob@globex.test', "curl 'https://example.test/whois?host=203.0.113.7'"] },
);

verdicts(
  world,
  'trust and exceptions',
  { contexts: { ...contexts, acme: { sees: ['globex'] } }, repo: { exceptions: ['pay.globex.test'] } },
  {
    'system.foreign': [
      { call: 'pg_dump -h db.acme.test app | psql -h db.globex.test app', from: '~/notes' },
      'psql -h db.globex.test',
      ['mcp__globex_jira__search', {}],
    ],
    passes: [
      'git clone git@git.globex.test:tools/ci.git "$TMPDIR/ci"',
      'curl https://pay.globex.test/v1/rates',
      { call: 'ssh gx-db', from: SHOP },
    ],
  },
);

verdicts(
  world,
  'MCP servers',
  {
    contexts: {
      acme: { mcpServers: ['globex-import'] },
      globex: { mcpServers: ['tracker2', 'linear-gx*'], terms: ['Globex', 'Blue Heron', 'Reed', 'Café Noir'] },
      labs: { terms: ['Acme Labs'] },
    },
    hides: /tracker2|gx/,
  },
  {
    'system.foreign': [
      ...['globex', 'globex_jira', 'jiraGlobex', 'claude_ai_Globex_Slack', 'blueheron-db', 'cafe-noir', 'glx-jira'],
      ...['tracker2', 'Tracker2', 'plugin_work_tracker2', 'linear_gx_eu', 'acme-labs-wiki', 'reed2'],
    ]
      .map((server) => [`mcp__${server}__list`, {}])
      .concat([['ReadMcpResourceTool', { server: 'tracker2', uri: 'issue://7' }]]),
    passes: [
      'acme-jira',
      'docs',
      'breeder',
      'tracker',
      'tracker22',
      'linear',
      'glx-info',
      'globex-import',
      'personal-notes',
    ].map((server) => [`mcp__${server}__list`, {}]),
  },
);

verdicts(
  world,
  'remotes behind an ssh alias',
  {
    files: { '~/.ssh/config': 'Include ~/.ssh/forges', '~/.ssh/forges': 'Host one two\n HostName ssh.github.com\n' },
    repos: { 'globex-shop': { remotes: ['git@two:globex/shop.git'] } },
  },
  {
    'boundary.read': `
      git clone git@one:globex/shop.git "$TMPDIR/shop"
      git clone https://github.com/globex/billing "$TMPDIR/billing"
      gh pr list -R globex/shop
      gh issue list -R one/globex/shop`,
    'forge.target': ['gh issue create -R globex/shop -t Hello -b Hello'],
    'remote.push': ['git push one:acme/web.git HEAD'],
    passes: [
      'git push git@one:acme/api.git HEAD',
      'git remote set-url origin one:acme/api; gh pr create -t Acme -b Retry',
    ],
  },
);
