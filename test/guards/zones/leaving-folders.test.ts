import { verdicts } from '../../support/verdicts.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld();

verdicts(
  world,
  'a served folder',
  { files: { 'site/index.html': '', 'node_modules/.bin/builder': '', 'site/.env.production': 'PORT=1\n' } },
  {
    'zone.read': [
      { call: 'python3 -m http.server 8080', says: '127.0.0.1' },
      'python3 -m http.server -b 0.0.0.0 -d config &',
      'python3 -m http.server --bind ::',
      'npx serve -l 5000',
      'npx http-server . -p 8080',
      'php -S 0.0.0.0:8000',
      'ruby -run -e httpd . -p 8000',
      'busybox httpd -f -p 8000',
      'caddy file-server --listen :8000',
      'zorpserve .',
      'zorpserve --host 0.0.0.0',
      'node_modules/.bin/serve',
      'zorp serve --host 0.0.0.0 .',
      'zorp share .',
      'zorp --bind 0.0.0.0 .',
      'zorp --listen :8080 .',
      'zorp --host 192.168.1.7 .',
      'zorp --host 0.0.0.0 --port 80 --dir config',
      'zorp http file://$PWD',
      'zorphttpd . --port 8080',
      'python3 -m uploadserver',
      'rclone serve http . --addr :8080',
    ],
    passes: `
      python3 -m http.server 8080 --bind 127.0.0.1
      python3 -m http.server --directory site
      python3 -m http.server -d build
      cd site && python3 -m http.server
      npx serve -s build
      npx serve -l tcp://localhost:5000
      npx http-server -a localhost
      php -S localhost:8000
      php -S 0.0.0.0:8000 -t site
      pnpm --filter web serve
      rclone serve http .
      zorpserve --help
      zorp serve
      zorp serve .
      zorp serve --host 0.0.0.0
      zorp --bind 0.0.0.0 site
      zorp --bind 127.0.0.1 .
      zorp -i api.yaml -o .
      zorp --glob '*' --prefix '' .
      zorp app:main --host 0.0.0.0 --reload-dir .
      npx builder . --host 0.0.0.0
      rails server -b 0.0.0.0
      uvicorn app:app --host 0.0.0.0
      redis-server --port 7000
      hubble observe
      make file-server
      bin/serve
      python3 -m shop.serve
      redis-server --bind 0.0.0.0 --dir .
      httpd -t`,
  },
);

const IMAGE = 'registry.acme.test/api';
const build = (options = '') => `docker build ${options} -t ${IMAGE} . && docker push ${IMAGE}`;
const STAGES = 'FROM node AS build\nWORKDIR /app\nCOPY . .\nFROM nginx\n';

verdicts(
  world,
  'a pushed image',
  {
    files: {
      Dockerfile: 'FROM node\nCOPY --chown=node \\\n  . .\n',
      'Dockerfile.some': 'FROM node\nCOPY ["src", "README.md", "./"]\n',
      'Dockerfile.zone': 'FROM node\nadd ./config/ /etc/app\n',
      'Dockerfile.output': `${STAGES}COPY --from=build /app/dist /srv\n`,
      'Dockerfile.whole': `${STAGES}COPY --from=build /app /srv\n`,
      'Dockerfile.own': 'FROM node\nCOPY . .\n',
      'Dockerfile.own.dockerignore': '*\n!src\n',
    },
  },
  {
    'zone.read': [
      { call: build(), says: '.dockerignore' },
      build('-f Dockerfile.zone'),
      build('-f Dockerfile.whole'),
      build('-f Dockerfile.output --target build'),
      `docker buildx build --push -t ${IMAGE} .`,
      `docker build -t api . && docker tag api ${IMAGE} && docker push ${IMAGE}:latest`,
      `docker push ${IMAGE}`,
      `zorp build --push -t ${IMAGE} .`,
      `zorp build -t ${IMAGE} . && zorp push ${IMAGE}`,
      `echo .env > .dockerignore && ${build()}`,
    ],
    passes: [
      `docker build -t ${IMAGE} .`,
      'docker build -t localhost:5000/api . && docker push localhost:5000/api',
      build('-f Dockerfile.some'),
      `zorp build -t ${IMAGE} .`,
      `zorp build --push -f Dockerfile.some -t ${IMAGE} .`,
      'zorp build --push -t localhost:5000/api .',
      'zorp build && zorp push',
      build('-f Dockerfile.output'),
      build('-f Dockerfile.own'),
      `docker pull redis && docker tag redis ${IMAGE} && docker push ${IMAGE}`,
      `printf '.env\\nconfig/prod\\n' >> .dockerignore && ${build()}`,
    ],
  },
);

verdicts(
  world,
  'Docker files as Windows saves them',
  {
    files: {
      Dockerfile: '\ufeffFROM node\r\n# All of it\r\nCOPY \\\r\n . .\r\n',
      '.dockerignore': '\ufeff**/.env* \r\n\r\n# Production\r\n./config/prod/\r\n',
      'Dockerfile.bare': '\ufeffFROM node\r\nCOPY \\\r\n . .\r\n',
      'Dockerfile.bare.dockerignore': 'prod\r\n.env\r\n',
    },
  },
  { 'zone.read': [build('-f Dockerfile.bare')], passes: [build()] },
);
