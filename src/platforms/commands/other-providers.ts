// The registry has no platform for these, so only what they delete matters.
import type { Programs } from '../../shell/call.ts';
import { type Cli, cloudReader } from './cli.ts';

const provider = (commands: Cli['commands'], verbsAt: Cli['verbsAt'] = [0, 4]): Cli => ({
  commands: { local: 'auth, config, context, plugin*, completion', ...commands },
  verbsAt,
  dryRun: '--dry-run',
  otherwise: 'local',
});

export const otherProviderPrograms: Programs = {
  'doctl hcloud linode-cli scw vultr-cli civo oci kops argocd flux render s3cmd eb': cloudReader(provider({})),
  railway: cloudReader(provider({ delete: 'down' })),
  'amplify azd cdktf': cloudReader(provider({ destroy: 'down, delete, destroy, env remove' }, [0, 0])),
  supabase: cloudReader(provider({ delete: 'projects delete, branches delete, functions delete, storage rm' }, [0, 0])),
};
