// The settings of database, FTP, mail and package clients, and of the system's logins.
import { isGenerated, mayBePassword, withoutBase64 } from '../generated.ts';
import type { SecretPlace } from './place.ts';

/** A setting such as `password`, in INI, JSON, YAML or XML, or after a space alone. */
export const PASSWORD_SETTING =
  /(?:pass(?:word|wd|phrase)?|pwd|secret(?:_?key)?|_auth(?:Token)?)(?:["']?[ \t]{0,20}(?:=>|[:=]|value=)[ \t]{0,20}(?:"([^"\n]{1,200})"|'([^'\n]{1,200})'|([^\s"'<,;]{1,200})(?=[ \t]*(?:$|[#;,])))|(?: encoding="base64")?>([^<\s]{1,200})<\/)/gim;

const isEncodedLogin = (value: string): boolean =>
  mayBePassword(/^[ -9;-~]*:([ -~]+)$/.exec(withoutBase64(value))?.[1] ?? '');
const isClientsPassword = (value: string): boolean => !value.includes(' ') && mayBePassword(withoutBase64(value));

const setting = (label: string, place: Pick<SecretPlace, 'file' | 'keywords' | 'sign' | 'examples'>): SecretPlace => ({
  label,
  pattern: PASSWORD_SETTING,
  isSecret: isClientsPassword,
  ...place,
});

export const clientPlaces = (): SecretPlace[] => [
  setting('a database password', {
    file: /(my(login)?\.cnf|pg_service\.conf|odbc\.ini|cqlshrc|dbeaver[^/]*|data-sources[^/]*|robo(mongo|3t)\.json|dataSources[^/]*\.xml|\.mongorc\.js)$/i,
    keywords: '[client] [mysql userPassword <data-source',
    sign: /^\[(client|mysql|mysqldump)\]|"userPassword"\s?:[\s\S]{0,600}"serverHost"|<data-source /m,
    examples: [
      ['notes.txt', '[client]\nuser=app\npassword=<password>\n'],
      ['.dbeaver/data-sources.json', '{"user": "app", "password": "<password>"}'],
      ['robo3t.json', '{"userName": "app", "userPassword" : "<password>"}'],
    ],
  }),
  setting('a file server password', {
    file: /(s?ftp[\w-]*\.json|\.ftp(config|pass)|remote-sync\.json|deployment-config\.json|webServers\.xml|winscp\.ini|\.s3cfg|\.boto|rclone\.conf|\.smbcredentials|\.(pubxml|publishsettings))$/i,
    keywords: '<FileZilla3 "ftp "sftp host_bucket',
    sign: /<FileZilla3|"(protocol|type)"\s?: ?"s?ftps?"|^host_bucket ?=/m,
    examples: [
      ['.vscode/sftp.json', '{"host": "files.corp.io", "password": "<password>",\n"port": 22}'],
      ['a.json', '{"protocol": "sftp", "passphrase": "<password>"}'],
      ['sites.xml', '<FileZilla3><Pass encoding="base64"><a16></Pass>'],
      ['.s3cfg', 'secret_key = <password>'],
      ['site.PublishSettings', '<publishProfile userPWD="<a60>" />'],
    ],
  }),
  setting('a package registry password', {
    file: /(\.npmrc|\.yarnrc(\.yml)?|\.pypirc|nuget\.config|(^|\/)auth\.toml|\.m2\/settings\.xml|\.gradle\/gradle\.properties)$/i,
    keywords: '[pypi] [testpypi] [distutils] http-basic <packageSourceCredentials> <servers> :_authToken= :_password=',
    sign: /^\[(pypi|testpypi|distutils)\]|"http-basic"|<packageSourceCredentials>|<servers>\s{0,40}<server>|^\/\/\S{1,200}:_(authToken|password)=/m,
    examples: [
      ['a.txt', '//registry.corp.io/:_authToken=<uuid>'],
      ['.npmrc', '_password=<password>'],
      ['a.txt', '[pypi]\nusername = dana\npassword = <password>'],
      ['settings.xml', '<servers>\n<server><id>a</id><password><password></password>'],
      ['NuGet.Config', '<add key="ClearTextPassword" value="<password>" />'],
      ['auth.json', '{"http-basic": {"repo.corp.io": {"password": "<password>"}}}'],
    ],
  }),
  setting('a mail password', {
    file: /(smtprc|muttrc|offlineimaprc|ssmtp\.conf|getmailrc|\.gitconfig)$/,
    examples: [
      ['.esmtprc', 'password = "<password>"'],
      ['.muttrc', 'set imap_pass = "<password>"'],
    ],
  }),
  {
    label: 'a login password',
    file: /(netrc|authinfo|smtprc|fetchmailrc|mbsyncrc)$/,
    keywords: 'machine',
    sign: /^[ \t]{0,20}machine \S{1,200}\s{1,20}(login|password) /m,
    pattern: /(?:^|\s)pass(?:word)?[ \t]{1,20}"?([^\s"=]{1,200})/gi,
    isSecret: mayBePassword,
    examples: [
      ['a.txt', 'machine api.corp.io login dana password <password>'],
      ['.msmtprc', 'user dana\npassword <password>'],
    ],
  },
  {
    label: 'a database password',
    file: /pgpass(\.conf)?$/,
    keywords: ':5432: :6432:',
    sign: /^[\w.*-]{1,200}:[56]432:[\w*-]{1,64}:[\w.@*-]{1,64}:/m,
    pattern: /^[\w.*-]{1,200}:(?:\d{2,5}|\*):[\w*-]{1,64}:[\w.@*-]{1,64}:(\S{1,200})$/gm,
    isSecret: mayBePassword,
    examples: [
      ['a.txt', 'db.corp.io:5432:shop:app:<password>'],
      ['.pgpass', '*:*:*:app:<password>'],
    ],
  },
  {
    label: 'a login password',
    file: /\.?git-credentials$|sasl_passwd$|passwd-s3fs$/,
    pattern: /^(?:\w{1,10}:\/\/[^\s:]{1,100}:(\S{1,200})@|[^#\n/]{1,200}:([^\s:/]{1,200})$)/gm,
    isSecret: mayBePassword,
    examples: [
      ['.git-credentials', 'https://dana:<password>@forge'],
      ['sasl_passwd', '[smtp.corp.io]:587 dana:<password>'],
    ],
  },
  {
    label: 'a registry login',
    keywords: '"auth _auth AuthIdent',
    pattern: /(?:"auth\\?"\s?: ?\\?"|\b_auth ?= ?"?|npmAuthIdent: "?)([A-Za-z\d+/]{10,2000}={0,2})/g,
    isSecret: isEncodedLogin,
    examples: [['config.json', '{"auths": {"ghcr.io": {"auth": "<login>"}}}']],
  },
  {
    label: 'a password hash',
    file: /(htpasswd|shadow-?|passwd)$/,
    keywords: ':$ :{SHA}',
    sign: /^[\w.@-]{1,64}:(\$(apr1|[1256y]|2[aby]|gy)\$|\{SHA\})/m,
    pattern: /^[\w.@-]{1,64}:((?:\$\w{1,4}\$|\{SHA\})[\w./$=+,]{20,200}|[\w./]{13})(?=:|$)/gm,
    isSecret: (hash) => isGenerated(hash.slice(-20).replace(/\W/g, '')),
    examples: [
      ['users', 'dana:<hash>'],
      ['shadow', 'root:<hash>:19000:0:99999:7:::'],
      ['.htpasswd', 'dana:<a13>'],
    ],
  },
];
