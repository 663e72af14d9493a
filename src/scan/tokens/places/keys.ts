// Private keys in the forms other than plain PEM.
import { isGenerated } from '../generated.ts';
import type { SecretPlace } from './place.ts';

const label = 'a private key';

export const keyPlaces = (): SecretPlace[] => [
  {
    label,
    keywords: 'Private-Lines SSH2 OpenVPN',
    pattern:
      /(?:Private-Lines: \d{1,3}|SSH2 ENCRYPTED PRIVATE KEY ----(?:\r?\n\w{1,20}: .{1,200}){0,3}|BEGIN OpenVPN Static key V1-----)(?:\r?\n|\\n)([A-Za-z\d+/=]{32,80}(?:(?:\r?\n|\\n)[A-Za-z\d+/=]{4,80}(?![\w-])){0,200})/g,
    examples: [
      ['id.ppk', 'PuTTY-User-Key-File-3: ssh-ed25519\nPrivate-Lines: 1\n<a48>\nPrivate-MAC: 00'],
      ['ta.key', '-----BEGIN OpenVPN Static key V1-----\n<h32>\n'],
    ],
  },
  {
    label,
    keywords: 'LS0tLS1CRUdJTi',
    pattern: /(LS0tLS1CRUdJTi[A-Za-z\d+/]{100,16000}={0,2})/g,
    isSecret: (value) =>
      /^-+BEGIN (?!ENCRYPTED)[A-Z ]*PRIVATE KEY/.test(Buffer.from(value.slice(0, 64), 'base64').toString()),
    examples: [['kubeconfig', 'client-key-data: <encoded-key>']],
  },
  {
    label,
    keywords: '"kty"',
    sign: /"kty"/,
    pattern: /"[dk]"\s?: ?"([\w-]{42,1400})"/g,
    isSecret: isGenerated,
    examples: [['jwks.json', '{"kty": "EC", "crv": "P-256", "d": "<a43>"}']],
  },
];
