import { expect, test } from 'vitest';
import { madeUp } from '../../../src/cli/demo/world.ts';
import { secretStretches } from '../../../src/scan/env/secrecy.ts';
import { lines } from '../../support/verdicts.ts';

const value = madeUp('value', 24);
const secretOf = (text) => secretStretches(text).map(({ start, end }) => text.slice(start, end));

test.each(
  lines(`PORT=3000
    HOST=192.168.10.20
    AWS_REGION=ap-northeast-2
    OPENAI_MODEL=gpt-4o-mini-2024-07-18
    APP_NAME="My Shop"
    MAIL_FROM=shop@corp.io
    CORS_ORIGINS=http://localhost:3000,https://app.corp.io
    REDIS_URL=redis://localhost:6379/0
    DATABASE_URL=postgresql://app:\${DB_PASSWORD}@db/shop?sslmode=disable
    AUTH_ENABLED=true
    MAX_TOKENS=4096
    JWT_EXPIRES_IN=7d
    DB_CONNECTION=mysql
    RAILS_ENV=development
    DJANGO_SETTINGS_MODULE=shop.settings.dev
    GOOGLE_APPLICATION_CREDENTIALS=./keys/account.json
    API_KEY=your-api-key-here
    API_KEY=<key>
    API_KEY= # ask the team
    # Get a key at https://dashboard.corp.io/keys (it's free!)`),
)('plain: %s', (line) => expect(secretOf(line)).toEqual([]));

test.each(
  lines(`DB_PASSWORD=postgres
    DB_PASSWORD=#sunshine
    DB_PASSWORD=my-dog-rex
    DB_PASSWORD=\${DB_PASSWORD:-sunshine}
    PIN=4821
    MNEMONIC="apple river stone cloud"
    MAPS_KEY=abcdef
    LOGIN=Summer2031
    OTHER=Tr0ub&4
    CLIENT_ID=${value}
    TENANT=1c9e0f44-7b2a-4c11-9a0e-77d01c5e2b90
    ALERTS=https://chat.corp.io/in/${value}
    SENTRY_DSN=https://${value}@o1.corp.io/2
    API_URL=https://corp.io/v1?key=sunshine
    CONNECTION=Server=db;Password=sunshine
    MYSQL=app:sunshine@tcp(db)/shop
    PORT=1 ADMIN_PASS=sunshine
    PORT=1 # ${value}
    ${value}==
    ${value}`),
)('in doubt: %s', (line) => expect(secretOf(line)).not.toEqual([]));

test("only a URL's password is secret", () => expect(secretOf(`URL=amqp://app:${value}@queue/shop`)).toEqual([value]));
