import { expect, test } from 'vitest';
import { replaceSpans } from '../../../src/scan/spans.ts';
import { passwordsInCommand } from '../../../src/scan/tokens/find.ts';
import { claudeSession } from '../../support/hook.ts';
import { lines } from '../../support/verdicts.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld();
const masked = (line) => replaceSpans(line, passwordsInCommand(line), '§');

test.each(
  lines(String.raw`
    sshpass -p § ssh -p 2222 host
    sshpass -p'§' scp a host:
    SSHPASS=§ sshpass -e ssh -p 22 host
    docker login -u dana -p "§" ghcr.io
    docker login \⏎ --password=§
    echo § | docker login -u dana --password-stdin
    echo '§' | sudo -S true
    ssh host "mysql -h db -uroot -p§ shop"
    mysql -e 'select 1; select 2' -p§
    mysql -e "create user a identified by '§'"
    PGPASSWORD=§ psql -p 5432
    psql postgres://app:§@localhost/shop
    redis-cli -h cache -a § ping
    mongosh -u app -p §
    sqlcmd -S db -U sa -P §
    curl -sSu dana:§ https://a.test
    curl --user "dana:§" https://a.test
    curl -d '{"password":"§"}' https://a.test
    http -a dana:§ a.test
    lftp -u dana,§ host
    smbclient -U dana%§ //host/a
    ldapsearch -x -w §
    openssl pkcs12 -passin pass:§
    keytool -storepass §
    htpasswd -bc users dana §
    az login -u dana -p §
    kubectl create secret docker-registry a --docker-password §
    unzip -P § a.zip`),
)('hidden: %s', (line) => expect(masked(line.replace('§', 'plum'))).toBe(line));

test.each(
  lines(`
    mkdir -p a/b && ssh -p 22 host
    docker run -p 80:80 -u 1000:1000 nginx
    mysql -P 3306 -p shop
    mysql shop; cp -pr a b
    docker login --password-stdin ghcr.io
    sshpass -p "$PASSWORD" ssh host
    git commit -m "Reset the password on login"`),
)('kept: %s', (line) => expect(masked(line)).toBe(line));

test('neither the log nor a snapshot holds a typed password', async () => {
  const session = claudeSession(world);
  world.must('echo work >> README.md');
  for (const rest of ['touch y', 'git restore README.md', 'touch ../web/y'])
    await session.before(`sshpass -p 'plum otter' ssh localhost true; mysql -pplumotter; ${rest}`);
  expect(world.sh('grep -rl sshpass ~/.local/state/ctx').stdout).toMatch(/snapshots/);
  expect(world.sh("grep -rlE 'plum ?otter' ~/.local/state/ctx").stdout).toBe('');
});
