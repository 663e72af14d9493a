import { lines, verdicts } from '../support/verdicts.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
const LIVE = 'postgres://app@localhost/shop';

/** Each project is a folder, and each row starts with the folder that it runs in. */
const files = {
  'none/.env': 'DB_DATABASE=shop',
  'own/.env': 'DB_DATABASE=shop',
  'own/.env.testing': '\ufeffDB_DATABASE="shop_test"\r\n',
  'own/config/database.php': "'memory' => [\n 'driver' => 'sqlite',\n 'database' => ':memory:',\n],",
  'same/.env': 'DB_HOST=127.0.0.1\nDB_DATABASE=shop',
  'same/.env.testing': 'DB_HOST=localhost\nDB_PORT=3306\nDB_DATABASE=shop',
  'silent/.env.testing': 'APP_ENV=testing',
  'cached/.env.testing': 'DB_DATABASE=shop_test',
  'cached/bootstrap/cache/config.php': '<?php',
  'composed/.env': 'DB_DATABASE=shop',
  'composed/.env.testing': 'DB_DATABASE=shop_test',
  'composed/compose.yaml': 'services:\n  app:\n    env_file:\n      - .env\n',
  'rails/config/database.yml':
    'default: &default\n  adapter: postgresql\ndevelopment:\n  <<: *default\n  database: shop\ntest:\n  <<: *default\n  database: shop_test<%= ENV["TEST_ENV_NUMBER"] %>\n',
  'rails/.env': `DATABASE_URL=${LIVE}`,
  'dotenv/Gemfile': "gem 'dotenv-rails'",
  'dotenv/.env': `DATABASE_URL=${LIVE}`,
  'merged/config/database.yml':
    'default: &default\n  database: shop\ndevelopment:\n  <<: *default\ntest:\n  <<: *default\n',
  'symfony/.env': `DATABASE_URL=${LIVE}`,
  'symfony/config/packages/doctrine.yaml': "when@test:\n  doctrine:\n    dbal:\n      dbname_suffix: '_test'",
  'ecto/config/test.exs': 'config :shop, Shop.Repo,\n  database: "shop_test#{System.get_env("MIX_TEST_PARTITION")}"',
  'ecto/config/runtime.exs': 'config :shop, Shop.Repo, url: System.get_env("DATABASE_URL")',
  'node/.env': `DATABASE_URL=${LIVE}\nDIRECT_URL=${LIVE}`,
  'node/.env.test': `DATABASE_URL=${LIVE}_test`,
  'node/knexfile.js': 'module.exports = { client: "pg", connection: process.env.DATABASE_URL };',
  'node/config/config.json':
    '{"development": {"database": "shop"}, "test": {"database": "checks", "host": "127.0.0.1"}}',
  'node/drizzle.config.ts': 'export default { dbCredentials: { url: process.env.DATABASE_URL! } };',
  'node/other.config.ts':
    "// url: process.env.DATABASE_URL\r\nconfig({ path: '.env.local' });\r\nexport default { dbCredentials: { url: process.env.POSTGRES_URL! } };",
  'node/either.config.ts':
    "config({ path: '.env.local' });\nexport default { url: process.env.POSTGRES_URL ?? process.env.DATABASE_URL };",
  'node/forced.config.ts':
    "config({ path: '.env', override: true });\nexport default { url: process.env.DATABASE_URL };",
  'node/checks.config.ts': "config({ path: '.env.test' });\nexport default new DataSource({ url: env.DATABASE_URL });",
  'node/named.config.ts': 'const address = process.env.DATABASE_URL;\nexport default {\n  url: address\n};',
  'node/imported.config.ts': "import { settings } from './settings';\nexport default new DataSource(settings);",
  'node/.env.local': 'POSTGRES_URL=postgres://db.acme.test/shop',
  'node/shadowed.config.ts':
    'export default { datasource: { url: env("DATABASE_URL"), shadowDatabaseUrl: env("SHADOW_URL") } };',
  'node/other.prisma': 'datasource db {\n  url = env("POSTGRES_PRISMA_URL")\n}',
  'node/shadow.env': `SHADOW_URL=${LIVE}_shadow\nMAIN_URL=${LIVE}`,
  'go/.env': `GOOSE_DRIVER=postgres\nGOOSE_DBSTRING=${LIVE}`,
  'go/.env.test': `GOOSE_DRIVER=postgres\nGOOSE_DBSTRING=${LIVE}_test`,
  'older/.env': `DATABASE_URL=mysql://localhost/shop`,
  'older/config/database.php': "'mysql' => [\n 'url' => env('DATABASE_URL'),\n],",
  'renamed/.env': `SHOP_DSN=${LIVE}`,
  'renamed/config/packages/doctrine.yaml': "doctrine:\n  dbal:\n    url: '%env(resolve:SHOP_DSN)%'",
  'node/direct.prisma': 'datasource db {\n  url = env("DATABASE_URL")\n  directUrl = env("DIRECT_URL")\n}',
};
const rows = (text: string) => lines(text).map((line) => line.replace(/^(\w+): /, 'cd $1; '));

verdicts(
  world,
  'a reset that says it is for tests',
  { files, only: /^wipe/ },
  {
    'wipe.database': rows(`
    none: php artisan migrate:fresh --env=testing
    same: php artisan migrate:fresh --env=testing
    silent: php artisan db:wipe --env testing
    cached: APP_ENV=testing php artisan migrate:fresh
    own: DB_DATABASE=shop php artisan migrate:fresh --env=testing
    own: set -a; . ./.env; php artisan migrate:fresh --env=testing
    own: php artisan migrate:fresh --env=test
    own: NODE_ENV=test php artisan migrate:fresh
    composed: docker compose exec app php artisan migrate:fresh --env=testing
    rails: DATABASE_URL=${LIVE} RAILS_ENV=test rails db:reset
    rails: RAILS_ENV=test rails db:drop:all
    rails: NODE_ENV=test rails db:drop
    rails: heroku run rails db:reset RAILS_ENV=test
    dotenv: RAILS_ENV=test rails db:reset
    merged: RAILS_ENV=test rails db:reset
    node: php bin/console doctrine:database:drop --env=prod
    dotenv: php bin/console doctrine:database:drop --force --env=test
    ecto: DATABASE_URL=${LIVE} MIX_ENV=test mix ecto.reset
    node: npx knex migrate:rollback --all --env test
    node: NODE_ENV=test npx sequelize db:drop --url ${LIVE}
    node: NODE_ENV=test npx prisma migrate reset
    node: NODE_ENV=test npx typeorm schema:drop
    node: NODE_ENV=test npx drizzle-kit push --force
    node: npx dotenv -e .env.test -- prisma migrate reset --schema direct.prisma
    node: DATABASE_URL=postgres://db.acme.test/shop_test npx prisma migrate reset
    node: DATABASE_URL='postgres://[2001:db8::7]:5432/shop_test' npx prisma migrate reset
    node: DJANGO_ENV=test APP_ENV=test python manage.py flush
    node: NODE_ENV=test supabase db reset --linked`),
    passes: rows(`
    own: php artisan migrate:fresh --env=testing
    php own/artisan migrate:fresh --env=testing
    own: php artisan migrate:fresh --database=memory
    own: docker compose exec app php artisan migrate:fresh --env=testing
    none: DB_DATABASE=:memory: php artisan migrate:fresh
    rails: bundle exec rake db:reset RAILS_ENV=test
    rails: docker compose run -e RAILS_ENV=test web rails db:reset
    dotenv: DATABASE_URL=${LIVE}_test RAILS_ENV=test rails db:reset
    symfony: php bin/console doctrine:database:drop --force -e test
    node: php bin/console doctrine:schema:drop --env=test
    ecto: MIX_ENV=test mix ecto.reset
    node: npx sequelize db:drop --env test
    node: npx dotenv -e .env.test -- prisma migrate reset
    node: DATABASE_URL=file:./test.db npx prisma migrate reset`),
  },
);

const TEST = `DATABASE_URL=${LIVE}_test`;
const DIFF = 'npx prisma migrate diff --from-migrations prisma/migrations --to-empty --shadow-database-url';

verdicts(
  world,
  'a variable counts only where the settings read it',
  { files, only: /^wipe/ },
  {
    'wipe.database': rows(`
    node: ${TEST} npx drizzle-kit push --force --config other.config.ts
    node: ${TEST} npx drizzle-kit push --force --config either.config.ts
    node: ${TEST} npx drizzle-kit push --force --config forced.config.ts
    node: npx drizzle-kit push --force --config checks.config.ts
    node: ${TEST} npx typeorm schema:drop -d imported.config.ts
    node: ${TEST} npx prisma migrate reset --schema other.prisma
    silent: ${TEST} php artisan migrate:fresh
    older: DB_DATABASE=shop_test php artisan migrate:fresh
    renamed: ${TEST} php bin/console doctrine:schema:drop --force --env=test
    node: ${TEST} MAIN_URL=${LIVE} dbmate -e MAIN_URL drop
    node: dbmate --env-file .env --env-file .env.test drop
    go: goose reset
    go: ${TEST} goose reset
    goose postgres "host=db.acme.test dbname=shop_test" reset
    PGHOST=db.acme.test goose postgres "dbname=shop_test" reset
    goose mysql "app@tcp(db.acme.test:3306)/shop_test" reset
    flyway clean
    flyway -url=jdbc:postgresql://localhost/shop clean
    flyway -url=jdbc:mysql://localhost/shop_test -schemas=shop clean
    liquibase --url jdbc:postgresql://db.acme.test/shop_test drop-all
    liquibase --reference-url jdbc:postgresql://localhost/shop_test drop-all
    goose sqlite3 shop.db reset`),
    passes: rows(`
    node: ${TEST} npx drizzle-kit push --force
    node: ${TEST} npx drizzle-kit push --force --config named.config.ts
    node: POSTGRES_URL=${LIVE}_test npx drizzle-kit push --force --config other.config.ts
    node: npx typeorm schema:drop -d checks.config.ts
    older: ${TEST} php artisan migrate:fresh
    renamed: SHOP_DSN=${LIVE}_test php bin/console doctrine:schema:drop --force --env=test
    node: ${TEST} npx prisma migrate reset --config shadowed.config.ts
    node: ${TEST} dbmate drop
    node: dbmate --env-file .env.test drop
    node: sqlx database reset -y -D ${LIVE}_test
    go: goose -env .env.test reset
    go: GOOSE_DBSTRING=${LIVE}_test goose down-to 0
    goose -dir db postgres ${LIVE}_test reset
    goose postgres "host=localhost dbname=shop_test" reset
    goose mysql "app@/shop_test?parseTime=true" reset
    flyway -url=jdbc:postgresql://localhost:5432/shop_test clean
    liquibase --url "jdbc:postgresql://localhost/shop_test?ssl=false" drop-all
    goose sqlite3 $TMPDIR/shop.db reset`),
  },
);

verdicts(
  world,
  'the host in a variable that the settings read',
  { files, only: /^system/ },
  {
    'system.foreign': [
      { call: 'cd node; npx drizzle-kit push', env: { DATABASE_URL: 'postgres://db.globex.test/shop' } },
      {
        call: 'cd node; npx drizzle-kit push --config other.config.ts',
        env: { POSTGRES_URL: 'postgres://db.globex.test/shop' },
      },
      { call: 'dbmate dump', env: { DATABASE_URL: 'postgres://db.globex.test/shop' } },
      'GOOSE_DRIVER=postgres GOOSE_DBSTRING=postgres://db.globex.test/shop goose up-by-one',
    ],
    passes: [
      { call: 'dbmate -e OTHER_URL up; goose up', env: { DATABASE_URL: 'postgres://db.globex.test/shop' } },
      {
        call: 'cd node; npx drizzle-kit push --config other.config.ts',
        env: { DATABASE_URL: 'postgres://db.globex.test/shop' },
      },
    ],
  },
);

verdicts(
  world,
  'resets, their rehearsals and their help',
  { files, only: /^wipe/ },
  {
    'wipe.database': rows(`
    python -m django flush
    python manage.py migrate --noinput shop zero
    python manage.py migrate shop --database main zero
    echo "DROP TABLE orders" | python manage.py dbshell
    rails: bin/rails db:setup
    rails: ruby bin/rails db:drop
    rails: bin/rails db:fixtures:load
    rails: bin/rails db:migrate VERSION=0
    rails: VERSION=0 bundle exec rake db:migrate
    php bin/console d:f:l -n
    php bin/console doc:schema:dr --force
    php bin/console doctrine:migrations:migrate first
    php bin/console dbal:run-sql "TRUNCATE orders"
    php artisan migrate:fr
    mix ecto.rollback --all
    npx knex migrate:rollback --all
    npx sequelize db:migrate:undo:all
    diesel migration revert --all
    sqlx migrate revert --target-version 0
    goose down-to 0
    go tool goose reset
    go run github.com/pressly/goose/v3/cmd/goose@latest -dir db reset
    go run example.test/zorm/v2@v2.1.0 db reset
    php artisan migrate:fresh --step
    php artisan migrate:refresh --step=0
    flask db downgrade base
    migrate -path db -database postgres://db.acme.test/shop down -all
    node: npx typeorm query "DROP TABLE orders" -d drizzle.config.ts
    node: npx typeorm query "DELETE FROM orders WHERE total = 0" -d other.config.ts
    node: echo "DELETE FROM orders WHERE total = 0" | npx prisma db execute --stdin --url postgres://db.acme.test/shop
    node: ${DIFF} ${LIVE}
    node: ${DIFF} postgres://db.acme.test/shop
    node: . ./shadow.env; ${DIFF} "$MAIN_URL"
    node: ${DIFF} "$DATABASE_URL"
    supabase migration down --linked --yes
    supabase migration down --last 1 --db-url postgres://db.acme.test/postgres
    supabase migration down --db-url "$(cat url.txt)"`),
    passes: rows(`
    python manage.py migrate shop zero --plan
    python manage.py migrate shop zero --fake
    python manage.py migrate shop 0003
    python manage.py help flush
    python manage.py test flush
    django-admin help flush
    rails: bin/rails db:prepare
    RAILS_ENV=test ruby rails/bin/rails db:drop
    rails: bin/rails db:migrate VERSION=20260101
    rails: bin/rails db:rollback
    rails: RAILS_ENV=test bin/rails db:setup db:fixtures:load
    rails: rake -n db:drop
    rails: bin/rails -D db:reset
    php artisan help migrate:fresh
    php artisan migrate:rollback
    php artisan make:factory Order
    php bin/console help doctrine:fixtures:load
    php bin/console d:f:l --append
    php bin/console d:m:m -n
    php bin/console d:s:u --dump-sql
    mix help ecto.reset
    mix ecto.rollback --step 1
    ecto: MIX_ENV=test mix ecto.rollback --all
    sqlx help database drop
    dbmate new drop; sqlx migrate add reset; goose create reset sql
    goose run -t "please reset the counter"
    go tool cover -func cover.out; go tool goose status
    php artisan migrate:refresh --step=1
    alembic downgrade -1
    flask db downgrade
    migrate -path db -database postgres://localhost/shop_test down -all
    node: npx typeorm query "SELECT 1" -d other.config.ts
    node: npx typeorm query "DELETE FROM orders WHERE total = 0" -d drizzle.config.ts
    node: npx typeorm query "DROP TABLE orders" -d checks.config.ts
    node: echo "DELETE FROM orders WHERE total = 0" | npx prisma db execute --stdin
    node: ${DIFF} postgres://db.acme.test/shop_shadow
    node: ${DIFF} postgres://localhost:5433/postgres
    node: . ./shadow.env; ${DIFF} "$SHADOW_URL"
    supabase migration down --help
    supabase migration down --local
    supabase migration up --linked
    supabase db reset --db-url postgres://localhost/shop_test`),
  },
);

verdicts(
  world,
  'a reset by a tool or a script that ctx does not know',
  { files: { ...files, 'own/.env.test': 'DB_DATABASE=shop_test' }, only: /^wipe/ },
  {
    'wipe.database': rows(`
    own: node ace migration:fresh --seed
    own: node ace migration:reset
    own: node ace migration:refresh
    own: node ace migration:rollback --batch=0
    own: node ace db:wipe --connection pg
    own: node ace db:truncate
    own: DATABASE_URL=${LIVE}_test node ace db:wipe
    none: NODE_ENV=test node ace db:wipe
    php spark migrate:refresh
    python scripts/db.py reset
    npx tsx scripts/reset-db.ts
    atlas schema clean -u ${LIVE} --auto-approve
    atlas schema clean -u postgres://db.acme.test/shop_test
    atlas schema clean --env local
    migrate -path db -database ${LIVE} down -all
    zorm db reset -h localhost
    zorm -h db.acme.test db drop
    zorm db reset -h db.acme.test --database shop_test
    zorm db reset --host db.acme.test --database shop_test
    APP_ENV=test zorm db reset --host=db.acme.test
    zorm --verbose migrate fresh`),
    passes: rows(`
    own: NODE_ENV=test node ace migration:fresh
    own: DB_DATABASE=shop_test node ace db:wipe
    node ace db:wipe --connection test
    node ace migration:fresh --help
    node ace migration:reset --dry-run
    node ace help db:wipe
    node ace migration:rollback --batch=3
    node ace make:migration reset
    node scripts/search.js --grep "db reset"
    node scripts/reset-db.ts --e2e
    atlas schema clean -u ${LIVE}_test
    atlas schema clean -u "sqlite://file?mode=memory"
    atlas schema clean -u "sqlite://$TMPDIR/shop.db"
    atlas schema clean --env test
    atlas migrate new reset
    APP_ENV=test zorm db reset
    zorm db reset -h
    node ace -h db:wipe
    zorm db reset -h localhost --database shop_test
    zorm db reset --host postgres --database shop_test
    zorm schema refresh
    zorm db clean --before 2020-01-01`),
  },
);
