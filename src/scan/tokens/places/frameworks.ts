// The secrets that web frameworks generate or ask for, and those in shell profiles.
import { looksRandom } from '../../randomness.ts';
import { isPlaceholder } from '../../secret-shapes.ts';
import { isGenerated, isRealPassword, mayBePassword } from '../generated.ts';
import { PASSWORD_SETTING } from './clients.ts';
import type { SecretPlace } from './place.ts';

/** These keys are drawn from punctuation too, so they may look like code or like a reference. */
const isDrawn = (key: string): boolean =>
  new Set(key).size >= 20 &&
  looksRandom(key) &&
  !/^\$\{.*\}$|^\{\{|^<%|^ENC[[(]/.test(key) &&
  !isPlaceholder(key.replace(/[^\w -]/g, ''));

export const frameworkPlaces = (): SecretPlace[] => [
  {
    label: "a framework's secret key",
    keywords: 'secret_key pepper hash_salt',
    pattern:
      /(?:secret_key|pepper|hash_salt)["'\]]{0,2}[ \t]{0,20}[:=,][ \t]{0,20}(?:\(\s{0,20}|default=)?[br]?(?:'([^'\s]{32,200})'|"([^"\s]{32,200})")/gi,
    isSecret: isDrawn,
    examples: [
      ['settings.py', "SECRET_KEY = '<drawn>'"],
      ['settings.py', 'SECRET_KEY = os.environ.get("SECRET_KEY", "<drawn>")'],
      ['settings.php', "$settings['hash_salt'] = '<a74>';"],
      ['devise.rb', "config.pepper = '<a128>'"],
    ],
  },
  {
    label: 'a Rails master key',
    file: /(^|\/)(master|credentials\/\w+)\.key$/,
    pattern: /^([\da-f]{32})$/gm,
    isSecret: isGenerated,
    examples: [['config/master.key', '<h32>\n']],
  },
  {
    label: 'a Laravel key',
    keywords: 'base64:',
    pattern: /key['"]?[ =>:,'"]{1,8}(base64:[A-Za-z\d+/]{43}=)/gi,
    isSecret: (key) => isGenerated(key.slice('base64:'.length)),
    examples: [['app.php', "'key' => env('APP_KEY', '<laravel>'),"]],
  },
  {
    label: 'a WordPress salt',
    keywords: 'AUTH_KEY LOGGED_IN_ NONCE_ AUTH_SALT',
    pattern: /(?:AUTH|LOGGED_IN|NONCE)_(?:KEY|SALT)['"],\s{0,40}'([^'\n]{32,100})'/g,
    isSecret: isDrawn,
    examples: [['wp-config.php', "define( 'NONCE_SALT',   '<drawn>' );"]],
  },
  {
    label: 'a database password',
    keywords: 'DB_PASS FTP_PASS SMTP_PASS $dbpass',
    pattern:
      /(?:define ?\( ?['"](?:DB|FTP|SMTP)_PASS(?:WORD)?['"],|\$db_?pass(?:word|wd)?[ \t]{0,20}=)\s{0,20}(?:'([^'\s]{1,200})'|"([^"\s]{1,200})")/gi,
    isSecret: (value) => mayBePassword(value) && !/^[a-z_]+$/.test(value),
    examples: [
      ['wp-config.php', "define('DB_PASSWORD', '<password>');"],
      ['config.php', "$dbpasswd = '<password>';"],
    ],
  },
  {
    label: 'an ASP.NET machine key',
    keywords: 'validationKey decryptionKey',
    pattern: /(?:validation|decryption)Key="([\dA-Fa-f]{32,256})/g,
    isSecret: isGenerated,
    examples: [['web.config', '<machineKey validationKey="<h128>" validation="SHA1" />']],
  },
  {
    label: "a password in an application's settings",
    file: /(^|\/)((application|bootstrap)[\w-]*\.(properties|ya?ml)|(gradle|keystore|key|local)\.properties|appsettings[\w.]*\.json|(web|app)\.config|(database|secrets|parameters)\.(ya?ml|php)|(local_)?settings\.py|config(uration|\.inc)?\.php|tomcat-users\.xml|context\.xml|persistence\.xml|\.(bash|zsh|k?sh)rc|\.(bash_|z)?profile|\.zshenv)$/i,
    pattern: PASSWORD_SETTING,
    isSecret: (value) => !value.includes(' ') && isRealPassword(value),
    examples: [
      ['src/main/resources/application-prod.properties', 'spring.datasource.password=<password>'],
      ['config/database.yml', 'production:\n  password: <password>\n'],
      ['appsettings.json', '{"Smtp": {"Password": "<password>"}}'],
      ['settings.py', "DATABASES = {'default': {'PASSWORD': '<password>'}}"],
      ['.bashrc', 'export PGPASSWORD=<password>'],
    ],
  },
];
