import type { Platform } from '../core/effects/deploy.ts';
import { aws } from './aws.ts';
import { azure } from './azure.ts';
import { cloudflare } from './cloudflare.ts';
import { firebase } from './firebase.ts';
import { fly } from './fly.ts';
import { gcp } from './gcp.ts';
import { heroku } from './heroku.ts';
import { kubernetes } from './kubernetes.ts';
import { netlify } from './netlify.ts';
import { pulumi } from './pulumi.ts';
import type { Resolver } from './shared/types.ts';
import { terraform } from './terraform.ts';
import { vercel } from './vercel.ts';

export const RESOLVERS: Record<Platform, Resolver> = {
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
};
