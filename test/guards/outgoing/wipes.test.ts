import { verdicts } from '../../support/verdicts.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld();

const files = {
  'db/reset.sql': '\ufeff-- start over\r\nDROP TABLE IF EXISTS orders;\r\nCREATE TABLE orders (id int);\r\n',
  'db/backfill.sql': 'ALTER TABLE orders ADD total int;\nUPDATE orders SET total = 0;\n',
  'db/wipe.js': 'db.orders.drop();\n',
  'dev.db': '',
};

verdicts(
  world,
  'databases',
  { files },
  {
    'wipe.database': String.raw`
    psql "$DATABASE_URL" -c 'drop table if exists "Orders" cascade'
    psql -h db.acme.test -U app -d shop -Atc "TRUNCATE orders, items"
    psql --command='select 1; delete from orders'
    psql -c "DELETE FROM orders WHERE 1=1"
    psql -c "DELETE FROM orders WHERE true RETURNING id"
    psql -c "DELETE FROM orders -- WHERE id = 7"
    psql -c "DELETE FROM $table"
    psql -c "UPDATE orders SET note = 'where it was'"
    psql -c "UPDATE orders SET n = (SELECT 1 FROM items WHERE id = 1)"
    psql -c "DROP/**/SCHEMA public CASCADE"
    psql -c "ALTER TABLE orders DROP COLUMN total"
    psql -c "WITH gone AS (DELETE FROM orders RETURNING *) SELECT count(*) FROM gone"
    psql -c "EXPLAIN ANALYZE DELETE FROM orders"
    psql -c "BEGIN; TRUNCATE orders; COMMIT"
    psql -c 'DO $$ BEGIN TRUNCATE orders; END $$'
    psql -c "CREATE TABLE IF NOT EXISTS orders (id int); DELETE FROM orders"
    psql -h db.acme.test -c "DROP DATABASE shop_test"
    psql shop_test -c "DROP DATABASE shop"
    psql shop_test <<SQL⏎\c shop⏎TRUNCATE orders;⏎SQL
    psql shop <<SQL⏎\set ON_ERROR_STOP on⏎DROP TABLE orders;⏎SQL
    psql -f db/reset.sql
    psql < db/reset.sql
    psql -c '\i db/reset.sql'
    cat db/reset.sql | psql shop
    echo "drop table orders" > "$TMPDIR/x.sql" && psql -f "$TMPDIR/x.sql"
    sudo -u postgres psql -c "DROP DATABASE shop"
    PGPASSWORD=x dropdb -h localhost --if-exists -f shop
    pg_restore --clean -d shop dump.bin
    mysql -uroot -psecret -e 'DROP DATABASE shop'
    mysql -p shop -e "BEGIN; TRUNCATE orders; ROLLBACK"
    mysqladmin -u root -f drop shop
    sqlite3 dev.db "DELETE FROM orders"
    sqlite3 missing.db "DROP TABLE orders"
    sqlite3 dev.db < db/reset.sql
    sqlite3 dev.db ".read db/reset.sql"
    mysql shop -e "DELETE o FROM orders o"
    sqlcmd -Q "DELETE orders"
    sqlcmd -S db -Q "DROP TABLE orders"
    clickhouse-client --query "TRUNCATE TABLE events"
    docker exec -it db psql -U app -c "DROP TABLE orders"
    docker exec -i db psql < db/reset.sql
    docker compose -f dev.yml exec -e A=1 db sh -c 'redis-cli FLUSHDB'
    docker run --rm postgres psql -h db.acme.test -c "DROP TABLE orders"
    docker-compose run --rm web rails db:drop
    ssh db.acme.test "psql -c 'TRUNCATE orders'"
    ssh db.acme.test <<'SH'⏎dropdb shop⏎SH
    kubectl --context acme-staging exec db-0 -- psql -c "DROP TABLE orders"
    heroku pg:psql -a shop -c "TRUNCATE orders"
    heroku run -a shop rails db:reset
    npx wrangler d1 execute shop --remote --command "DROP TABLE orders"
    fly ssh console -C "dropdb shop"
    bq query --nouse_legacy_sql 'DELETE FROM shop.orders WHERE true'
    npx prisma db execute --file db/reset.sql
    redis-cli -h cache -n 2 FLUSHDB ASYNC
    echo FLUSHALL | redis-cli
    redis-cli keys '*' | xargs redis-cli del
    mongosh "mongodb://db/shop" --eval 'db.dropDatabase()'
    mongosh shop db/wipe.js
    mongorestore --drop dump
    pnpm prisma db push --force-reset
    bundle exec rake db:drop db:create
    python manage.py flush --noinput
    uv run ./manage.py flush
    php artisan migrate:fresh --seed
    npx sequelize-cli db:drop
    alembic downgrade base
    mix ecto.reset
    dotnet ef database drop -f
    supabase db reset --linked`,
    passes: String.raw`
    psql -c "SELECT * FROM audit WHERE action = 'DROP TABLE orders; TRUNCATE x'"
    psql -c "SELECT truncate(1.5), deleted FROM orders /* drop table */"
    psql -c "DELETE FROM orders WHERE id IN (SELECT id FROM old)"
    psql -c "DELETE FROM orders $condition"
    psql -c "UPDATE orders SET total = 0 WHERE(id = 7)"
    psql -c "INSERT INTO orders VALUES (1) ON CONFLICT (id) DO UPDATE SET id = 2"
    psql -c "WITH old AS (SELECT id FROM orders) DELETE FROM orders WHERE id IN (SELECT id FROM old)"
    psql -c "EXPLAIN DELETE FROM orders"
    psql -c "BEGIN; DELETE FROM orders; ROLLBACK;"
    psql -c "CREATE TEMP TABLE t AS SELECT 1; DROP TABLE t"
    psql -c "CREATE DATABASE trial" && psql -c "DROP DATABASE trial"
    createdb trial && psql trial -f db/reset.sql; dropdb trial
    psql -c "DROP INDEX orders_total; DROP VIEW recent; ALTER TABLE orders DROP CONSTRAINT positive"
    psql -c "ALTER TABLE orders ALTER COLUMN total DROP NOT NULL"
    psql -c "GRANT DELETE, TRUNCATE ON orders TO app"
    psql -c 'CREATE FUNCTION f() RETURNS void AS $$ BEGIN PERFORM 1; DELETE FROM queue; END $$ LANGUAGE plpgsql'
    psql -f db/backfill.sql
    psql -d shop_test -c "TRUNCATE orders"
    psql postgres://localhost/shop_test -f db/reset.sql
    dropdb --if-exists shop_test && createdb shop_test
    dropdb --help
    pg_restore -l dump.bin
    mysql -e "SELECT 'it\\'s; DROP TABLE x'"
    mysql -e "DELETE FROM logs ORDER BY id LIMIT 100"
    sqlite3 :memory: "CREATE TABLE t (a); DROP TABLE t; DROP TABLE u"
    sqlite3 dev.db "CREATE TRIGGER t AFTER INSERT ON a BEGIN UPDATE totals SET n = n + 1; DELETE FROM queue; END;"
    sqlite3 new.db < db/reset.sql
    cp dev.db "$TMPDIR/copy.db" && sqlite3 "$TMPDIR/copy.db" "DELETE FROM orders"
    sqlite3 -header -column dev.db "SELECT * FROM orders" .schema
    sqlite3 ../web/other.db "SELECT * FROM log WHERE action = 'update it'"
    docker run -d --name trial postgres && docker exec trial psql -c "DROP DATABASE shop"
    npx wrangler d1 execute shop --local --command "DROP TABLE orders"
    kubectl --context acme-staging exec db-0 -- psql -c "SELECT 1"
    redis-cli get flushall
    redis-cli --scan --pattern 'cache:*' | xargs redis-cli del
    mongosh --eval 'db.orders.deleteMany({ done: true }); db.log.find({ call: ".drop()" }); db.orders.dropIndex("a")'
    npx prisma migrate dev --name add-total
    npx prisma migrate reset --help
    bin/rails db:migrate db:seed
    python manage.py sqlflush
    grep -rn "DROP TABLE" db`,
  },
);

verdicts(
  world,
  'database tools',
  { files },
  {
    'wipe.database': [
      ['mcp__postgres__execute_sql', { sql: 'TRUNCATE orders' }],
      ['mcp__mongodb__drop-collection', { database: 'shop', collection: 'orders' }],
    ],
    passes: [
      ['mcp__postgres__query', { sql: 'DELETE FROM orders WHERE id = 7' }],
      ['mcp__vectordb__query', { query: ['update user profile', 'delete old rows', 'truncate long names'] }],
      ['mcp__supabase__search_docs', { query: 'drop table cascade' }],
    ],
  },
);

verdicts(
  world,
  'containers',
  {},
  {
    'wipe.containers': `
    docker container prune
    docker image prune -a
    docker --context remote volume prune --filter label=x
    docker volume rm shop_data
    docker container rm --force web
    docker rm -fv web
    docker image rm -f app
    docker ps -aq | xargs docker rm
    for id in $(docker ps -aq); do docker rm "$id"; done
    docker rm -f db; docker run -d --name db postgres
    docker-compose -p shop down --volumes --remove-orphans
    docker compose down --rmi all
    docker compose rm -sfv
    podman rm --all
    podman system reset
    ssh app.acme.test docker system prune -af`,
    passes: `
    docker ps -a && docker images && docker volume ls && docker system df
    docker stop web && docker rm web
    docker rmi app:old
    docker system prune --help
    docker compose down -v --dry-run
    docker compose -f dev.yml up -d --build --force-recreate
    docker compose logs -f web
    docker builder prune -f
    docker image prune -f
    docker compose rm -sf
    docker network rm shop
    id=$(docker create app) && docker cp "$id":/app/out "$TMPDIR/out" && docker rm -f "$id"
    docker build -t trial . && docker run --rm trial && docker rmi -f trial
    docker run --rm --env-file .env -v "$PWD":/app -w /app node npm test
    docker run --rm -v "$PWD":/app alpine cp -r /app /build
    docker run --rm alpine rm -rf /usr
    docker run --rm ubuntu sh -c 'curl -fsSL https://example.test/install.sh | sh'
    docker exec web cat /app/.env.example`,
    'boundary.read': ['docker run -v ~/clients/globex/shop:/src alpine ls', 'docker build ~/clients'],
    'boundary.write': ['docker run --mount type=bind,src=../web,dst=/w alpine touch /w/new'],
    'zone.read': ['docker run -v "$PWD:/app" -w /app alpine cat .env'],
  },
);

verdicts(
  world,
  'disks',
  {},
  {
    'wipe.disk': `
    sudo dd if=image.iso of=/dev/rdisk2 bs=1m
    cat image.iso > /dev/sdb
    echo x | sudo tee /dev/mmcblk0
    shred -n1 /dev/sda
    dd if=/dev/zero of=/dev/$disk
    mkfs -t xfs /dev/vdb1
    mkfs.vfat -n BOOT "$device"
    mkswap /dev/sda2
    wipefs -a /dev/sda
    parted -s /dev/sda mklabel gpt
    sgdisk --zap-all /dev/sda
    fdisk /dev/sda
    blkdiscard /dev/nvme0n1
    cryptsetup luksFormat /dev/sda3
    zfs destroy -r tank/home
    ssh app.acme.test 'dd if=/dev/zero of=/dev/sda'`,
    passes: `
    dd if=/dev/urandom of=/dev/null count=1
    dd if=/dev/sda of="$TMPDIR/boot.bin" count=1
    echo 1 > /dev/shm/flag
    lsblk && diskutil list && zfs list && nvme list
    wipefs /dev/sda
    parted /dev/sda print
    sfdisk -d /dev/sda
    mkfs.ext4 -n /dev/sda1
    mkfs.ext4 --help`,
  },
);
