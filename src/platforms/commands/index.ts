import type { Programs } from '../../shell/call.ts';
import { awsPrograms } from './aws.ts';
import { azurePrograms } from './azure.ts';
import { cloudflarePrograms } from './cloudflare.ts';
import { flyPrograms } from './fly.ts';
import { gcpPrograms } from './gcp.ts';
import { herokuPrograms } from './heroku.ts';
import { infrastructurePrograms } from './infrastructure.ts';
import { kubernetesPrograms } from './kubernetes.ts';
import { netlifyPrograms } from './netlify.ts';
import { otherProviderPrograms } from './other-providers.ts';
import { vercelPrograms } from './vercel.ts';

export const cloudPrograms: Programs = {
  ...kubernetesPrograms,
  ...awsPrograms,
  ...gcpPrograms,
  ...azurePrograms,
  ...vercelPrograms,
  ...netlifyPrograms,
  ...cloudflarePrograms,
  ...flyPrograms,
  ...herokuPrograms,
  ...infrastructurePrograms,
  ...otherProviderPrograms,
};
