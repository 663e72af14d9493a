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
