// Values that have a secret's form and give nobody anything: blanks, examples, and keys that are made to be published.
import { looksRandom, looksTyped } from '../randomness.ts';
import { isPlaceholder } from '../secret-shapes.ts';
import type { Span } from '../spans.ts';

/** Pieces of the tokens that vendors print in their manuals: AWS, Stripe, GitHub, jwt.io, Supabase, Azure's emulators, Hardhat, Telegram, OAuth, TOTP, Svix and Mailgun. */
const VENDOR_EXAMPLE =
  /example|4eC39HqLyjWDarjt|BQokikJOvBiI2HlW|26PHem9AhJZvU623|16C7e42F292c6912|eyJzdWIiOiIxMjM0NTY3ODkw|c3VwYWJhc2UtZGVtby|Eby8vdM02xNOcqFl|C2y6yDjf5\/R\+ob0N|2YotnFZFEjr1zCsi|tGzv3JOkF0XG5Qx2|czZCaGRSa3F0Mzpn|ac0974bec39a17e3|AAHdqTcvCH1vGWJx|JBSWY3DPEHPK3PXP|MfKQ9r8GKYqrTwjU|3ax6xnjp29jd6fds/i;

/** `ghp_xxxx…` and `xoxb-your-token` have the format and no content. */
export function isBlank(token: string): boolean {
  if (token.startsWith('-----')) return /x{20}|X{20}/.test(token);
  const body = token.slice(-Math.min(32, token.length - 4));
  const isWords = /^[a-z\d]+([-_][a-z]+){2,}$/i.test(body) && !looksRandom(body);
  return (
    isWords ||
    new Set(body).size < 6 ||
    (isPlaceholder(token.replace(/^A+/, '')) && !/[a-z][A-Z]\w*\d\w*[a-z][A-Z]/.test(body))
  );
}

const SAYS_IT_IS_MADE_UP = /[Ff]ake|FAKE|[Dd]ummy|DUMMY|[Mm]ock|MOCK|(?<!k_)[Tt]est|TEST|[Ii]nvalid/;

/** A vendor's sample, or what somebody typed for a fixture. */
export function isExample(token: string): boolean {
  const ending = token.replace(/(\\n|\s)*-----END .*$/, '').slice(-32);
  if (VENDOR_EXAMPLE.test(token) || looksTyped(ending) || SAYS_IT_IS_MADE_UP.test(ending)) return true;
  const signature = /^eyJ.+\.(.+)/.exec(token)?.[1];
  return signature !== undefined && /^[ -~]+$/.test(Buffer.from(signature, 'base64url').toString('latin1'));
}

const FIREBASE_FILE = /(google-services\.json|GoogleService-Info[\w-]*\.plist|firebase_options\w*\.dart)$/;
const FIREBASE_CONFIG =
  /authDomain|\.firebaseapp\.com|messagingSenderId|storageBucket|mobilesdk_app_id|GOOGLE_APP_ID|GCM_SENDER_ID|\b1:\d+:(web|ios|android):/;
const API_KEY_FIELD = /(?<![\w-])(apiKey|API_KEY)(\\?["']|<\/key>)?\s*(:|=|<string>)[^\n,]{0,60}$/;
/** Google's keys for a web page or an app name the project. What they may do is set on the server. */
const NAMED_PUBLIC =
  /(firebase\w{0,12}api_?key|"current_key|android\.geo\.API_KEY"\s+android:value|google_api_key"[^<>]*>)\W{0,8}$|maps\.googleapis\.com\/maps\/api\/js\?\S*$/i;
const NEARBY = 600;

export function isPublic(text: string, { start, end }: Span, fileName = ''): boolean {
  const token = text.slice(start, end);
  const claims = /^eyJ[\w-]+\.([\w-]+)\./.exec(token)?.[1];
  if (claims) return /"iss":"supabase".*"role":"anon"/.test(Buffer.from(claims, 'base64url').toString());
  const before = text.slice(Math.max(0, start - 120), start);
  const isBeside = (sign: RegExp): boolean =>
    API_KEY_FIELD.test(before) && sign.test(text.slice(Math.max(0, start - NEARBY), end + NEARBY));
  if (token.startsWith('AIza'))
    return FIREBASE_FILE.test(fileName) || NAMED_PUBLIC.test(before) || isBeside(FIREBASE_CONFIG);
  // The search-only key in a site's DocSearch settings.
  return /^[\da-f]{32}$/.test(token) && isBeside(/appId[\s\S]*indexName|indexName[\s\S]*appId/);
}
