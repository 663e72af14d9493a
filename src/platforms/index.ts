import { aws } from './aws/index.ts';
import { azure } from './azure.ts';
import { cloudflare } from './cloudflare.ts';
import { firebase } from './firebase.ts';
import { fly } from './fly.ts';
import { gcp } from './gcp.ts';
import { heroku } from './heroku.ts';
import { kubernetes } from './kubernetes.ts';
import { netlify } from './netlify.ts';
import { pulumi } from './pulumi.ts';
import type { Platform } from './shared/platform.ts';
import { terraform } from './terraform/index.ts';
import { vercel } from './vercel.ts';

/** Every deploy platform. All other lists of them are worked out from this one, in derived/. */
export const PLATFORMS: readonly Platform[] = [
  kubernetes,
  aws,
  gcp,
  azure,
  firebase,
  vercel,
  netlify,
  cloudflare,
  fly,
  heroku,
  terraform,
  pulumi,
];
