// Secrets in the code that connects to a server, and in the requests that a log shows.
import { isGenerated, isRealPassword, UNREAL_HOST } from '../generated.ts';
import { PASSWORD_SETTING } from './clients.ts';
import type { SecretPlace } from './place.ts';

const LOCAL_SERVER =
  /(?:=|\/\/|@|tcp:) ?(?:localhost|127\.0\.0\.1|\(local|\.[\\;]|(?:db|database|mssql|sqlserver|postgres|mysql)[;:,/ ])/i;
const HOST_SETTING = /(?:host(?:name)?|server)["']?\s{0,8}(?:=>|[:=])\s{0,8}(?:["']([\w.-]+)["']|([a-z\d.-]+)$)/gim;
const QUOTED_HOST = /\(\s*["'](?:[\w.+-]+@)?([\w.-]+)["']/g;

/** Fixtures are full of passwords, but seldom beside a server that exists. */
const besideRealHost =
  (hosts: RegExp) =>
  (value: string, around: string): boolean =>
    isRealPassword(value) &&
    [...around.matchAll(hosts)].some(([, quoted, bare = '']) => {
      const host = quoted ?? bare;
      return !UNREAL_HOST.test(host) && !/(^|\.)(test|foo|acme|domain|email|\w)\.\w+$|\.(test|host)$/.test(host);
    });

export const connectionPlaces = (): SecretPlace[] => [
  {
    label: 'a password in a connection string',
    keywords: 'password= pwd= ;password ;pwd jdbc:',
    pattern:
      /(?:\b(?:server|data source|host|dsn|uid|user id) ?=|jdbc:)[^\n"']{1,200}?[;&? ](?:password|pwd)(?:=| = )([^\s;&"'<\\,)]{1,200})|jdbc:oracle:\w+:\w{1,64}\/([^\s@]{1,200})@/gi,
    isSecret: (value, around) => isRealPassword(value) && !LOCAL_SERVER.test(around),
    examples: [
      ['a.cs', '"Server=db.corp.io;Database=shop;User Id=app;Password=<password>;"'],
      ['a.java', '"jdbc:mysql://db.corp.io/shop?user=app&password=<password>"'],
      ['a.java', '"jdbc:oracle:thin:app/<password>@db.corp.io:1521/shop"'],
      ['a.go', '"host=db.corp.io user=app password=<password> dbname=shop"'],
    ],
  },
  {
    label: "a server's password",
    keywords: 'password passwd',
    sign: /host|server/i,
    pattern: PASSWORD_SETTING,
    isSecret: besideRealHost(HOST_SETTING),
    examples: [
      ['db.js', "createPool({ host: 'db.corp.io', user: 'app', password: '<password>' })"],
      ['mail.yml', 'smtp:\n  host: mail.corp.io\n  password: <password>\n'],
    ],
  },
  {
    label: "a server's password",
    keywords: 'connect( login( mysqli( ftp(',
    pattern:
      /(?:(?:connect|mysqli|FTP)\((?:\s{0,8}["'][^"'\n]{1,100}["'],){2}|(?:smtp|imap|server|mail|conn)\w{0,8}\.login\(\s{0,8}["'][^"'\n]{1,100}["'],)\s{0,8}["']([^"'\s]{8,200})["']/g,
    isSecret: besideRealHost(QUOTED_HOST),
    examples: [
      ['db.php', 'mysqli_connect("db.corp.io", "app", "<password>", "shop");'],
      ['mail.py', 'smtp.login("dana@corp.io", "<password>")'],
    ],
  },
  {
    label: "a server's password",
    keywords: 'requirepass masterauth',
    pattern: /\b(?:requirepass|masterauth) "?([^\s"]{8,200})/g,
    isSecret: isRealPassword,
    examples: [['redis.conf', 'requirepass <password>']],
  },
  {
    label: 'a Twilio key',
    keywords: 'twilio',
    pattern: /\bAC[\da-f]{32}["'],\s{0,20}["']([\da-f]{32})["']/g,
    isSecret: isGenerated,
    examples: [['sms.js', `twilio('AC${'0f'.repeat(16)}', '<h32>')`]],
  },
  {
    label: 'a key in a URL',
    keywords: '.windows.net .azure infura.io alchemy.com',
    pattern:
      /(?:\.(?:windows\.net|azure(?:websites)?\.(?:com|net))[^\s"']{1,400}?[?&;](?:sig|code)=|infura\.io\/v3\/|alchemy\.com\/v2\/)([\w%+/=-]{32,120})/g,
    isSecret: isGenerated,
    examples: [
      ['a.log', 'https://a.blob.core.windows.net/c?sv=2022-11-02&sp=r&sig=<a43>'],
      ['a.log', 'https://a.azurewebsites.net/api/run?code=<a54>'],
      ['a.js', 'https://mainnet.infura.io/v3/<h32>'],
    ],
  },
];
