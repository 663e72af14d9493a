import fs from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { madeUp, WORLD_SECRETS } from '../../../src/cli/demo/world.ts';
import { secretsIn } from '../../../src/scan/values/extract.ts';
import { API, SHOP, useWorld, WEB } from '../../support/world.ts';
import { found, IN_API, scannerIn } from '../support.ts';

const value = madeUp('value', 24);
const secrets = (content) => [...new Set(secretsIn(content).map((each) => each.value))];

describe('reading a secret file', () => {
  test.each([
    `TOKEN=${value}`,
    `\r\n\r\nexport TOKEN="${value}" # live\r\n`,
    `\ufeffTOKEN=${value}\r\n`,
    `# 운영 키\r\nNAME=Zoë\r\nexport TOKEN=${value}\r\n`,
    `NOTE="first line\r\n${value}\r\nlast line"\r\n`,
    `TOKEN = '${value}'`,
    `ANYTHING=${value} # no telling name`,
    `# note: 'tis live\nPASSWORD='${value}'`,
    `# OLD_TOKEN=${value}`,
    `NOTE="first line\n${value}"`,
    `DATABASE_URL=postgres://app:${value}@db.corp.io:5432/app`,
    `ALERT_WEBHOOK=https://chat.corp.io/in/${value}`,
    `CONNECTION=Server=db;User Id=sa;Password=${value};`,
    `ACCOUNT='{"project_id":"shop-4711","client_secret":"${value}"}'`,
    `db:\n  pool: 5\n  password: ${value}\n`,
    `{"db":{"port":5432,"password":"${value}"}}`,
    `machine a.test login dana password ${value}`,
    `db:5432:app:dana:${value}`,
    `https://dana:${value}@git.corp.io`,
    `${value}\n`,
  ])('%j', (content) => expect(secrets(content)).toEqual([value]));

  test.each([
    `\ufeffTOKEN=${value}\r\n`,
    `TOKEN=\${TOKEN:-${value}}`,
    `TOKEN="\${A:-\${B-${value}}}" # either`,
    `DB_URL=postgres://app:${value}@\${DB_HOST}/shop`,
    `DB_URL=postgres://\${DB_USER}:\${DB_PASS:-${value}}@$DB_HOST:\${PORT}/shop`,
    `MYSQL=app:${value}@tcp(\${HOST})/shop`,
    `export PORT=1 TOKEN=${value} MODE=dev`,
    `use nix\nexport PORT=1; export TOKEN='${value}'; export MODE=dev`,
    `TOKEN: ${value}`,
    `NOTE="first line\r\n${value}\r\nlast line"\r\n`,
    `# NOTE="unclosed\nTOKEN=${value} # "live"`,
    `PORT=1 # it was TOKEN=${value}`,
  ])('an environment file: %j', (content) =>
    expect([...new Set(secretsIn(content, true).map((each) => each.value))]).toEqual([value]),
  );

  test.each([
    'Tr0ub4dor&3',
    'correct horse battery staple',
    'Summer2031!',
    'blue.tiger.lamp',
    '83920174',
    'p#ss w$rd/+=9',
    '비밀번호는여덟자이상',
    'SuperSecret123!',
  ])('a chosen password: %s', (password) => expect(secrets(`DB_PASSWORD='${password}'`)).toEqual([password]));

  test('ordinary settings are no secrets', () => {
    const settings = `PORT=30001234 DEBUG=true NODE_ENV=development AWS_REGION=ap-northeast-2 MODEL=claude-3-5-sonnet-20241022
      LLM=gpt-4o-mini-2024-07-18 API_URL=https://api.corp.io/v2/orders REDIS_URL=redis://localhost:6379 BUCKET=shop-uploads-7f3a2b
      DATABASE_URL=postgres://postgres:postgres@localhost/shop_dev DB_NAME=shop_production ADMIN=dana@corp.io TZ=America/New_York
      DB_PASSWORD=password123 JWT_SECRET=dev-secret-change-me REDIS_PASSWORD=sunshine TOKEN_TTL=86400000 AUTH_MODE=oauth2-proxy
      KEY_FILE=./certs/dev.pem API_KEY=\${OTHER_KEY} STRIPE_KEY=your-key-here NEXT_PUBLIC_MAP_KEY=${value} CLIENT_ID=${value}
      PG_USER=shop_owner PG_PASSWORD=shop_owner NEXTAUTH_URL=http://localhost:3000 AUTH_SERVER=login.corp.io MAX_TOKENS=10000000
      AUTH_FLOW=authorization_code SECRETS_BACKEND=aws-secrets-manager ROUTING_KEY=orders_created
      TENANT=1c9e0f44-7b2a-4c11-9a0e-77d01c5e2b90`;
    expect(secrets(settings.replace(/\s+/g, '\n'))).toEqual([]);
  });

  test("a private key gives its lines, and a certificate's are public", () => {
    const block = (kind, line) => `-----BEGIN ${kind}-----\n${line}\n-----END ${kind}-----\n`;
    const [key, certificate] = [madeUp('key', 64), madeUp('certificate', 64)];
    expect(secrets(block('CERTIFICATE', certificate) + block('PRIVATE KEY', key))).toEqual([key]);
  });
});

describe('known values', () => {
  const world = useWorld();
  const CACHE = '~/.local/state/ctx/cache/scan/values.json';
  const scan = (text) => found(scannerIn(world), text);
  beforeEach(() => world.reset());

  test('a finding says where the value is from, and does not hold it', async () => {
    const leaks = await scannerIn(world).scan(`a\nx${WORLD_SECRETS.globex}x`, { audience: IN_API, form: 'file' });
    expect(leaks).toMatchObject([{ kind: 'known-value', detail: 'SESSION_SECRET from .env in globex-shop', line: 2 }]);
    expect(JSON.stringify(leaks) + world.read(CACHE)).not.toContain(WORLD_SECRETS.globex.slice(-8));
  });

  test('encoded forms are found', async () => {
    const password = 'p#ss w$rd/+=9?>';
    world.write(`${API}/.env`, `\ufeffDB_PASSWORD="${password}"\r\n`);
    const encoded = ['', 'a', 'dana:'].flatMap((before) =>
      (['base64', 'base64url'] as const).map((encoding) => Buffer.from(`${before}${password}\n`).toString(encoding)),
    );
    for (const text of [...encoded, encodeURIComponent(password), `${new URLSearchParams({ p: password })}`]) {
      expect(await scan(text), text).toHaveLength(1);
    }
  });

  test.each([`${SHOP}/.env`, `${WEB}/.env.local`, `${WEB}/apps/site/.env`, `${API}/config/prod/eu/db.yml`])(
    'a new or changed %s is noticed',
    async (file) => {
      expect(await scan(value)).toEqual([]);
      world.write(file, `password: ${value}\n`);
      expect(await scan(value)).toEqual([value]);
      fs.rmSync(world.path(file));
      expect(await scan(value)).toEqual([]);
    },
  );

  test("among many repos too, in a message; a mask checks the active repo's files", async () => {
    world.editRegistry(({ contexts }) => {
      for (let count = 0; count < 200; count++) contexts.globex.repos[`r${count}`] = { path: `~/many/${count}` };
    });
    await scan('warm up the cache');
    world.write('~/many/77/.env', `TOKEN=${value}`);
    world.write(`${API}/.env`, 'PASSWORD=purple-otter-dances');
    expect(await scannerIn(world).maskSecrets('is purple-otter-dances')).toBe('is [secret hidden by ctx]');
    expect(await scan(`Use ${value}`)).toEqual([value]);
  });

  test("a repo that is also its context's folder is read once, by its own zones", async () => {
    world.write(`${SHOP}/.env.demo`, `TOKEN=${value}`);
    world.editRegistry(({ contexts: { globex } }) => {
      globex.folders = [SHOP];
      globex.repos['globex-shop'].secretZones = ['!.env.demo'];
    });
    expect(scannerIn(world).knownValuesIn(`${WORLD_SECRETS.globex} ${value}`)).toMatchObject([{ context: 'globex' }]);
  });

  test('a value is public once the example file is committed with it', async () => {
    world.must(`echo TOKEN=${value} > .env; cp .env .env.example; git add .env.example`);
    expect(await scan(value)).toEqual([value]);
    world.must('git commit -qm Share');
    expect(await scan(value)).toEqual([]);
  });

  test("so is a development password from the repo's compose file", async () => {
    world.must(`echo DB_PASSWORD=orders-pw-1 > .env; echo '- DB_PASSWORD=orders-pw-1' > compose.yml
      git add compose.yml; git commit -qm Compose`);
    expect(await scan('orders-pw-1')).toEqual([]);
  });

  test('a value cut in two by wrapped base64 is found', async () => {
    const wrapped = world.must(`printf '%045d=%s\\n' 0 ${WORLD_SECRETS.acme} | base64`).trim();
    expect(await scan(`data:\n${wrapped}\n`)).toEqual([wrapped]);
  });

  test('a FIFO, a damaged cache and a state folder that cannot be written change nothing', async () => {
    world.must(`mkfifo ${WEB}/.env`);
    await scan('fill the cache');
    world.write(CACHE, world.read(CACHE).replace('"repos":[[', '"repos":[[3,'));
    expect(await scan(WORLD_SECRETS.acme)).toHaveLength(1);
    world.must('rm -r ~/.local/state/ctx; touch ~/.local/state/ctx');
    expect(await scan(WORLD_SECRETS.acme)).toHaveLength(1);
  });

  test('masking replaces values and tokens, and nothing else', async () => {
    const output = `PORT=3000\nA=${WORLD_SECRETS.acme}\nB=ghp_${madeUp('github', 36)} Globex`;
    expect(await scannerIn(world).maskSecrets(output)).toBe(
      'PORT=3000\nA=[secret hidden by ctx]\nB=[secret hidden by ctx] Globex',
    );
  });
});
