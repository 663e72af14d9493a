import { verdicts } from '../../support/verdicts.ts';
import { API, useWorld } from '../../support/world.ts';

verdicts(
  useWorld(),
  "Claude Code's tools that send text out",
  { files: { [`${API}/named.html`]: '<p>As for Globex</p>', [`${API}/plain.html`]: '<p>Retries</p>' } },
  {
    'leak.name': [
      ['Artifact', { file_path: 'named.html' }],
      ['Artifact', { action: 'upload_asset', file_paths: ['plain.html', 'named.html'] }],
      ['Artifact', { file_path: 'plain.html', title: 'Globex' }],
      ['RemoteTrigger', { action: 'create', body: { prompt: 'Do as for Globex' } }],
      ['PushNotification', { message: 'Globex is done' }],
    ],
    'boundary.write': [['Artifact', { action: 'read_asset', out_dir: '../web' }]],
    passes: [
      ['Artifact', { file_path: 'plain.html', title: 'Retries' }],
      ['RemoteTrigger', { action: 'list' }],
      ['PushNotification', { message: 'The tests pass' }],
    ],
  },
);
