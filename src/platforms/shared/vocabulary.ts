import { PLATFORMS, type Platform } from '../../core/effects/deploy.ts';

interface Vocabulary {
  /** What the platform calls a target. */
  noun: string;
  /** The variables that name one, for the platform's own programs or for its libraries. */
  variables: readonly string[];
}

const VOCABULARY: Record<Platform, Vocabulary> = {
  kubernetes: { noun: 'context', variables: ['HELM_KUBECONTEXT', 'KUBE_CONTEXT'] },
  aws: { noun: 'profile', variables: ['AWS_PROFILE', 'AWS_DEFAULT_PROFILE'] },
  gcp: { noun: 'project', variables: ['CLOUDSDK_CORE_PROJECT', 'GOOGLE_CLOUD_PROJECT', 'GOOGLE_PROJECT'] },
  azure: { noun: 'subscription', variables: ['AZURE_SUBSCRIPTION_ID', 'ARM_SUBSCRIPTION_ID'] },
  firebase: { noun: 'project', variables: [] },
  vercel: { noun: 'project', variables: ['VERCEL_PROJECT_ID'] },
  netlify: { noun: 'site', variables: ['NETLIFY_SITE_ID'] },
  cloudflare: { noun: 'project', variables: ['CLOUDFLARE_ACCOUNT_ID'] },
  fly: { noun: 'app', variables: ['FLY_APP'] },
  heroku: { noun: 'app', variables: ['HEROKU_APP'] },
  terraform: { noun: 'workspace', variables: ['TF_WORKSPACE'] },
  pulumi: { noun: 'stack', variables: ['PULUMI_STACK'] },
};

export const nounOf = (platform: Platform): string => VOCABULARY[platform].noun;

/** "kubernetes context", "fly app". */
export const targetNoun = (platform: Platform): string => `${platform} ${nounOf(platform)}`;

export const platformNamedBy = (variable: string): Platform | undefined =>
  PLATFORMS.find((platform) => VOCABULARY[platform].variables.includes(variable));

/** The app that a git remote's URL stands for. */
export const herokuAppAt = (url: string): string | undefined =>
  /^(?:https:\/\/(?:[^@/]*@)?git\.heroku\.com\/|(?:ssh:\/\/)?git@heroku\.com[:/])(.+)\.git$/.exec(url)?.[1];
