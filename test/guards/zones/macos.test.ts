import { describe } from 'vitest';
import { itReads } from '../../support/effects.ts';
import { verdicts } from '../../support/verdicts.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld();
const LOOK_UP = 'security find-generic-password -s deploy';
const files = {
  '~/Library/Application Support/pip/pip.conf': `[global]\nindex-url = https://me:${'pw'.repeat(4)}@pypi.example/simple\n`,
  '~/Library/Preferences/pnpm/rc': 'store-dir=/tmp/store\n',
  '~/Library/Preferences/netlify/config.json': '{}',
};

verdicts(
  world,
  'credentials under ~/Library',
  { files },
  {
    'zone.read': `
    cat ~/Library/Application\\ Support/com.vercel.cli/auth.json
    cat ~/library/preferences/.wrangler/config/default.toml
    jq . ~/Library/Preferences/netlify/config.json
    cat ~/Library/Preferences/helm/registry/config.json
    cat "$HOME/Library/Application Support/glab-cli/config.yml"
    cat "$HOME/Library/Application Support/pypoetry/auth.toml"
    cat "$HOME/Library/Application Support/pip/pip.conf"
    cp "$HOME/Library/Application Support/Google/Chrome/Default/Login Data" "$TMPDIR"
    cp ~/.mozilla/firefox/x.default/logins.json "$TMPDIR"
    cp ~/Library/Keychains/login.keychain-db "$TMPDIR"
    ditto -c -k ~/Library/Preferences "$TMPDIR/all.zip"
    pbcopy < .env`,
    passes: `
    cat ~/Library/Preferences/pnpm/rc
    cat "$HOME/Library/Application Support/com.vercel.cli/config.json"
    cat "$HOME/Library/Application Support/Google/Chrome/Default/Preferences"
    ls ~/Library/Keychains
    pbcopy < ~/.ssh/id_ed25519.pub`,
  },
);

verdicts(
  world,
  'the keychain',
  {},
  {
    'zone.read': `
    ${LOOK_UP} -w
    ${LOOK_UP} -w | base64 -d
    x=$(${LOOK_UP} -g)
    x=$(${LOOK_UP} -w); echo "$x"
    /usr/bin/security -q find-internet-password -ws github.com
    security dump-keychain -d login.keychain
    security export -t identities -f pkcs12 -o "$TMPDIR/all"
    secret-tool lookup service deploy`,
    passes: `
    ${LOOK_UP}
    ${LOOK_UP} -w > /dev/null 2>&1
    ${LOOK_UP} -w | wc -c
    export TOKEN=$(${LOOK_UP} -w) && npm test
    TOKEN="$(secret-tool lookup service deploy)" npm test
    ${LOOK_UP} -w | docker login -u me --password-stdin
    security find-identity -v -p codesigning
    security export -t certs`,
  },
);

verdicts(
  world,
  'temporary folders',
  {},
  {
    passes: 'echo A=1 > /private/tmp/x/.env\necho x > /var/folders/ab/cd/T/x\nrm -rf /private/var/folders/ab/cd/T/x',
  },
);

describe('programs', () =>
  itReads(world, [
    ["sed -i '' s/a/b/ README.md; gsed -i s/a/b/ x", 'edit README.md, edit x'],
    ['ditto src config', 'copy src/**, replace config/**'],
    ['grm -r src; gtruncate -s 0 x; ghead .env', 'delete src/**, replace x, show .env'],
    ['trash src', 'delete src/**'],
  ]));
