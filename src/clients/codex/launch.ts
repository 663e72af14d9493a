// How `ctx run` starts Codex.
import { selfAndParents } from '../../support/paths.ts';
import type { ClientLaunch } from '../client.ts';
import { readConfig } from './config.ts';
import { userFolder } from './memory.ts';
import { sharedServer } from './server.ts';

/** Arguments that choose the sandbox themselves, and would win over a profile. */
const CHOOSES_SANDBOX =
  /^(-[spP]|--(sandbox|profile|permission-profile|yolo|full-auto|approve-for-me|dangerously-bypass-approvals))|sandbox_mode|default_permissions/;

export const launch: ClientLaunch = {
  alone: (_host, _program, args) => (args.includes(sharedServer.flag) ? [...args] : [sharedServer.flag, ...args]),

  sandbox(host, args, { hidden, readOnly, open }) {
    const user = readConfig(`${userFolder(host)}/config.toml`);
    const project = readConfig(`${host.cwd}/.codex/config.toml`);
    const { default_permissions: chosen, sandbox_mode: mode, sandbox_workspace_write: extra, projects } = user;
    // With its sandbox off there is no profile to extend, and nothing that wrapping would break.
    if (/danger-full-access/.test(chosen ?? mode ?? '')) return undefined;
    if (project.default_permissions || project.sandbox_mode || args.some((arg) => CHOOSES_SANDBOX.test(arg)))
      return undefined;

    const isUntrusted = [...selfAndParents(host.cwd)].some((each) => projects?.[each]?.trust_level === 'untrusted');
    const base = chosen ?? ((mode ? mode === 'read-only' : isUntrusted) ? ':read-only' : ':workspace');
    const kept = chosen || base === ':read-only' ? undefined : extra;
    const access = new Map([
      ...[...(kept?.writable_roots ?? []), ...open].map((path) => [path, 'write'] as const),
      ...readOnly.map((path) => [path, 'read'] as const),
      ...hidden.map((path) => [path, 'deny'] as const),
    ]);
    // A JSON string is a TOML string too.
    const paths = [...access].map(([path, how]) => `${JSON.stringify(path)}="${how}"`).join();
    const network = kept?.network_access ? ',network={enabled=true}' : '';
    const profile = `permissions.ctx={extends=${JSON.stringify(base)}${network},filesystem={${paths}}}`;
    const settings = ['-c', 'default_permissions="ctx"', '-c', profile];
    return { args: settings, tryWith: [...settings, 'sandbox', '--'] };
  },
};
