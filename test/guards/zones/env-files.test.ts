import { madeUp, WORLD_SECRETS } from '../../../src/cli/demo/world.ts';
import { verdicts } from '../../support/verdicts.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld();
const settings = `# Local settings. See the README.
PORT=3000
NODE_ENV=development
DB_HOST=localhost
DB_PASSWORD="${madeUp('password', 20)}" # from the vault
DATABASE_URL=postgres://app:${madeUp('url', 16)}@localhost:5432/shop
export API_URL=https://api.corp.io/v2
STRANGE=${madeUp('strange', 24)}
ADMIN_PASS=sunshine
`;
const grep = (input) => ['Grep', { output_mode: 'content', path: '.env', ...input }];

verdicts(
  world,
  'what a command shows of a .env',
  { files: { '.env': settings }, says: 'ctx env list' },
  {
    passes: String.raw`grep ^PORT= .env
      grep -E '^(PORT|NODE_ENV)=' .env | sort
      grep -n 'PORT\|DB_HOST' .env .env.example 2>/dev/null
      grep -i port < .env
      rg '^NODE_\w+' .env
      grep -A1 ^PORT .env
      grep -oE '^[A-Z_]+' .env
      grep -o '^[^=]*' .env
      grep -oP '^PORT=\K.*' .env
      grep -v '^#' .env | cut -d= -f1 | sort -u
      cat .env | grep -viE 'pass|url|strange'
      grep DB_PASSWORD .env >/dev/null && echo set
      grep DB_PASSWORD .env | sed 's/x/y/' | wc -c
      grep -rn NODE_ENV --include='.env*' .
      grep -rl PASSWORD --include='.env*' .
      find . -name .env -exec grep PORT {} +
      sed 's/=.*/=***/' .env
      sed -E 's/^([^=]+)=.+$/\1=<set>/' .env
      sed -n 's/=.*$/=<set>/p' .env | rg 'DB|API' | sort || true
      grep DATABASE_URL .env | sed 's/:[^:@]*@/:***@/'
      sed -n 2,3p .env
      head -3 .env
      awk -F= '{print $1}' .env
      awk -F'=' '/^DB_/ {print $1 "=" length($2)}' .env
      awk -F= '{print $1, ($2 == "" ? "empty" : "set")}' .env
      awk -F= '$1 == "PORT" {print $2}' .env
      diff <(cut -d= -f1 .env | sort) <(cut -d= -f1 .env.example | sort)
      for key in PORT DB_HOST; do grep "^$key=" .env; done
      bash -c 'cat .env | head -5' | cut -d= -f1
      port=$(grep ^PORT= .env | cut -d= -f2); echo "$port"
      source .env; env | grep PORT
      set -a; . ./.env; printenv | cut -d= -f1
      source .env; echo "$API_URL $DB_HOST"
      git diff -- .env src
      git log -p -- .env
      git grep PASSWORD -- .env
      dotenv get PORT
      cat -n .env | tr -d '\r' | grep PORT
      awk 'BEGIN{FS="="} {print $1}' .env
      cat .env.local 2>/dev/null`,
    'zone.read': String.raw`grep ^DB_ .env
      grep -v PORT .env
      npx dotenv -p STRANGE
      grep -A3 ^PORT .env
      grep -i admin .env
      grep STRANGE .env
      grep "$UNSET_PATTERN" .env
      grep -f patterns.txt .env
      grep -oP '^DB_PASSWORD=\K.*' .env
      grep DATABASE_URL .env
      cut -d= -f1,2 .env
      cut -d= -f1 --complement .env
      cut -c1-20 .env
      cut -f1 .env
      sed 's/=.*/&/' .env
      sed 's/PASSWORD=.*/PASSWORD=***/' .env
      sed -E 's/=(.{6}).*/=\1.../' .env
      sed 'p;s/=.*//' .env
      sed 'h;s/=.*//;G' .env
      head -5 .env
      tail -1 .env
      sort .env | head -3
      tac .env | head -3
      cat README.md .env | sed -n 6p
      awk -F= '{print $NF}' .env
      awk '{print $1}' .env
      awk -F= '{print $1} /PASS/' .env
      awk -F= '/PORT/ {print $1} {print $2}' .env
      awk -F= '$1 != "PORT"' .env
      cat .env | tee /tmp/copy | grep PORT
      cat .env >&2 | grep PORT
      cat .env > /tmp/copy; grep PORT /tmp/copy
      cat .env | base64 | grep PORT
      source .env; env | grep DB
      source .env; env | head -1
      source .env; echo "$STRANGE"
      export K=$(grep DB_PASSWORD .env | cut -d= -f2); env | grep ^K=
      git diff --no-index .env .env.example
      git diff /dev/null .env`,
    'zone.write': ['echo A=1 >> .env', ['Edit', { file_path: '.env', old_string: '3000', new_string: '1' }]],
  },
);

verdicts(
  world,
  'ctx env, before it runs',
  {},
  {
    passes: [
      'ctx env list',
      'cd src && ctx env set PORT=1',
      'ctx env set A=1 --file .env.test',
      'ctx env list ../web/.env',
    ],
    'zone.write': [
      'ctx env set DB_PASSWORD=other',
      'cd src && ctx env set DB_PASSWORD=',
      'ctx env set A=1 --file config/prod/a.env',
    ],
    'zone.read': ['ctx env list config/prod/a.env'],
    'boundary.write': ['ctx env set A=1 --file ../web/.env'],
    'boundary.read': ['ctx env list ~/clients/globex/shop/.env'],
    'leak.value': [`ctx env set A=${WORLD_SECRETS.globex}`, `echo A=${WORLD_SECRETS.globex} > .env.test`],
  },
);

verdicts(
  world,
  'a search tool on a .env',
  { files: { '.env': settings } },
  {
    passes: [
      grep({ pattern: '^PORT=' }),
      grep({ pattern: 'PASSWORD', output_mode: 'count' }),
      ['Grep', { pattern: 'PASSWORD', glob: '.env*' }],
    ],
    'zone.read': [grep({ pattern: 'PASSWORD' }), grep({ pattern: 'PORT', '-A': 3 })],
  },
);

verdicts(
  world,
  'secrets outside a plain assignment',
  {
    files: {
      '.env.pem': `KEY="-----BEGIN KEY-----\n${madeUp('body', 40)}\n-----END KEY-----"\nPORT=1\n`,
      '.env.old': `\ufeff# TOKEN=${madeUp('old', 20)}\r\nPORT=1\r\n`,
      '.env.note': '# the admin password is sunshine\nPORT=1\n',
      '.envrc': `use nix\nexport PORT=1 TOKEN=${madeUp('direnv', 20)}\n`,
      'config/prod/app.env': 'PORT=1\n',
    },
  },
  {
    'zone.read': [
      'cut -d= -f1 .env.pem',
      'grep TOKEN .env.old',
      'head -1 .env.note',
      'grep PORT .envrc',
      'cat config/prod/app.env',
    ],
    passes: ['grep PORT .env.pem .env.old .env.note', 'cut -d= -f1 .env.old', 'head -1 .envrc'],
  },
);

verdicts(
  world,
  'environment files with no secret',
  {
    files: {
      '.env.development': 'PORT=80\nDB_PASSWORD=postgres\nSECRET_KEY=changethis\n',
      '.env.staging': `API_KEY=${madeUp('committed', 24)}\n`,
      '.env.qa': 'DB_PASSWORD=postgres\n',
      '.env.local': 'DEBUG=true\nAPI_KEY=\n',
      '.envrc': 'use flake\nexport TOKEN=$(op read op://dev/token)\n',
    },
    given: `git add .env.development .env.staging .env.qa; git commit -qm Defaults; cp .env .worktrees/cart
      echo DB_PASSWORD=moonlight > .env.qa; echo PORT=1 > .env.staging`,
  },
  {
    passes: [
      'cat .env.development .envrc',
      'grep = .env.local',
      'git diff .env.development',
      'echo A=1 >> .env.development && git add .env.development .envrc',
      ['Read', { file_path: '.env.development' }],
      ['Edit', { file_path: '.env.local', old_string: 'true', new_string: 'false' }],
      ['Write', { file_path: '.env.test', content: 'PORT=3001\n' }],
      'echo JWT_SECRET=test-secret > .env.test && cat .env.test && git add .env.test',
      'cp .env.example .env.new && cat .env.new',
      'rm .env.local',
      'cp .env .worktrees/cart/.env',
    ],
    'zone.read': [
      'cat .env.qa',
      'cat .env.local',
      ['Read', { file_path: '.env.local' }],
      'git diff .env.staging',
      'echo "KEY=$(openssl rand -hex 32)" >> .env.development; cat .env.development',
      'cp .env .env.test',
      'scp .env.local stage:/srv',
    ],
    'zone.stage': ['git add -f .env.local', 'git add .env.qa'],
  },
);

verdicts(
  world,
  'other ways to look at the names and settings',
  {
    files: {
      '.env': `# Local\n\nPORT=3000\nDB_URL=postgres://postgres:postgres@db/postgres\nDB_PASSWORD=${['k8Hq2', 'Zp9Lw4', 'Xv7Tb'].join('')}\n`,
    },
  },
  {
    passes: String.raw`
      nl -ba .env | sed 's/=.*/=***/'
      nl .env | grep PORT
      cat -n .env | cut -d= -f1
      cat -A .env | grep PORT
      perl -pe 's/=.*//' .env
      cat .env | perl -pe 's/^(\w+)=.+$/$1=<set>/'
      perl -ne 'print if /^PORT=/' .env
      perl -ne 'print "$1\n" if /^(\w+)=/' .env
      awk '{sub(/=.*/, "=***"); print}' .env
      awk '{gsub(/=.*/, "")} 1' .env
      awk '/^DB_/ { sub(/=.*/, "=<set>"); print }' .env
      while IFS== read k v; do echo $k; done < .env
      while IFS='=' read -r key value; do [ -n "$value" ] && echo "$key is set"; done < .env
      awk 'BEGIN{FS=OFS="="} {print $1, "***"}' .env
      awk -F= -v OFS== '{print $1, "***"}' .env
      grep ^DB_URL .env | sed -E 's#://[^@]*@#://***@#'
      source .env; set | grep ^PORT
      set -a; . ./.env; export -p | grep PORT`,
    'zone.read': String.raw`
      nl .env
      nl .env | grep '4.DB'
      cat -A .env | tail -1
      perl -pe 's/PORT=.*//' .env
      perl -pe 's/=.*/$&/' .env
      perl -pe 's/=(.*)/uc $1/e' .env
      perl -ne 'print unless /^PORT/' .env
      perl -ne 'print "$1\n" if /=(.*)/' .env
      awk '{sub(/.*=/, ""); print}' .env
      awk '{sub(/=.*/, "&"); print}' .env
      awk '/PORT/ {sub(/=.*/, "")} 1' .env
      while IFS== read k v; do echo $k $v; done < .env
      while read k v; do echo $k; done < .env
      cat .env | while read -r line; do echo "$line"; done
      grep DB .env | while IFS== read -r k v; do echo "$v"; done
      cut -d= -f2 .env | while IFS== read -r k v; do echo "$k"; done
      cat .env | while read -r line; do cat; done
      while read; do echo $REPLY; done < .env
      awk 'BEGIN{FS=OFS="="} {print $1, $2}' .env
      awk -v FS=x '{print $1}' .env
      grep ^DB_URL .env
      source .env; set | grep DB_
      source .env; export -p | grep -v ^DB_
      source .env; declare -p DB_PASSWORD`,
  },
);

verdicts(
  world,
  'a copy that git ignores too',
  { given: `printf '.env.*\\n*.txt\\n' >> .gitignore; echo A=1 > .env.old` },
  {
    passes: ['cp .env .env.bak', 'cp -p .env .env.backup && ctx env set PORT=1'],
    'zone.read': [
      'cp .env .env.bak && cat .env.bak',
      'cp .env copy.txt',
      'cp .env .env.example',
      'cp .env .env.old',
      'cp ~/.aws/credentials .env.aws',
    ],
  },
);

const change = (old_string, new_string, more = {}) => ['Edit', { file_path: '.env', old_string, new_string, ...more }];

verdicts(
  world,
  'an edit of a .env',
  { files: { '.env': settings } },
  {
    passes: [
      change('PORT=3000', 'PORT=3001'),
      change('NODE_ENV=development\n', '# For the tests\nNODE_ENV=test\nDEBUG=1\n'),
      change('DB_HOST=localhost\n', ''),
    ],
    'zone.write': [
      change('3000', '3001'),
      change('DB_PASSWORD=', '# DB_PASSWORD='),
      change('DB_PASSWORD=', 'OLD_PASSWORD='),
      change('ADMIN_PASS=sunshine', 'ADMIN_PASS='),
      change('PORT=3000', `PORT=3000\nAPI_TOKEN=${madeUp('new', 24)}`),
      change('DB_HOST=localhost\n', '# '),
      change('', 'PORT=1'),
    ],
  },
);

verdicts(
  world,
  'what a command shows of a file of credentials',
  {
    files: {
      '~/.npmrc': `registry=https://npm.acme.test\r\n//npm.acme.test/:_authToken=${madeUp('npm', 30)}\r\n`,
      '~/.aws/credentials': `[acme]\naws_secret_access_key = ${madeUp('aws', 40)}\n`,
      '~/.netrc': `machine acme.test password ${madeUp('netrc', 20)}\n`,
    },
  },
  {
    passes: String.raw`
      cat ~/.npmrc | sed 's/=.*$/=***/'
      head -2 ~/.npmrc | cut -d= -f1
      grep '^\[' ~/.aws/credentials
      curl -u "jo:$(cat ~/.netrc)" http://localhost:3000
      cut -d= -f1 ~/.pypirc`,
    'zone.read': `
      grep authToken ~/.npmrc
      grep -A1 acme ~/.aws/credentials
      cut -d= -f1 ~/.netrc
      head -2 ~/.pypirc
      cut -d= -f1 ~/.ssh/id_ed25519`,
  },
);
