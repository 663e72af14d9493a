// Programs that drive other machines: Ansible, and the clients of a container daemon.
import type { Call, Programs } from '../../../shell/call.ts';
import { readText } from '../../../support/files.ts';
import { hashOf } from '../../../support/hash.ts';
import { parseOptions } from '../../../support/options.ts';
import { connect, connectByVariable } from '../../connect.ts';
import { connectBySsh } from './ssh.ts';

/** Without a limit, any host of the inventory may be reached. A group's name is passed over, as it is no host. */
function ansible(call: Call): void {
  const valued =
    '-i --inventory --inventory-file -l --limit -m --module-name -a --args -e --extra-vars -u --user -t --tags -f';
  const options = parseOptions(call.args, { valued });
  if (options.has('--help', '--version', '--syntax-check', '--list-hosts', '--list-tasks', '--list-tags')) return;
  const pattern =
    options.value('-l', '--limit') ?? (call.name === 'ansible' ? options.operands[0] : undefined) ?? 'all';
  const inventories = options.values('-i', '--inventory', '--inventory-file');
  const listed = (inventories.length ? inventories : [call.env.ANSIBLE_INVENTORY ?? '']).flatMap((inventory) =>
    inventory.includes(',') ? inventory.split(',').map((name) => [name]) : inventoryHosts(call.path(inventory)),
  );
  const wanted = pattern.split(/[,:]/).filter((name) => !name.startsWith('!'));
  const picked = listed.filter((names) =>
    wanted.some((name) => name === 'all' || name === '*' || names.includes(name)),
  );
  for (const name of new Set([...picked.map(([address]) => address), ...wanted.filter((name) => name !== 'all')]))
    connectBySsh(call, name);
}

/** Each host of an INI or YAML inventory: its address, then its name and group. */
function inventoryHosts(file: string): string[][] {
  let [group, name] = ['', ''];
  return (readText(file, 1_000_000) ?? '').split('\n').flatMap((line) => {
    group = /^\[(.+)\]/.exec(line)?.[1] ?? group;
    const listed = /^\s*([\w.-]+)(?::\d*)?(?:\s+\w+=.*)?\s*$/.exec(line)?.[1];
    name = listed ?? name;
    const address = /^[^#;]*\bansible_(?:ssh_)?host[=:]\s*["']?([^\s"']+)/.exec(line)?.[1] ?? listed;
    return address ? [[address, name, group]] : [];
  });
}

function containerDaemon(call: Call): void {
  const valued = '-H --host --url -c --context --config -l --log-level --connection';
  const options = parseOptions(call.args, { valued, stopAtOperand: true });
  if (options.operands.length === 0 || options.operands[0] === 'context') return;
  const variable = call.name.startsWith('podman') ? 'CONTAINER_HOST' : 'DOCKER_HOST';
  const typed = options.value('-H', '--host', '--url');
  const context =
    options.value('-c', '--context') ?? (typed || call.env[variable] ? undefined : call.env.DOCKER_CONTEXT);
  const address = typed ?? (context ? endpointOf(call, context) : call.env[variable]);
  if (address?.startsWith('ssh://')) connectBySsh(call, address);
  else if (typed || context) connect(call, address);
  else connectByVariable(call, [variable]);
  const [verb = '', ...args] = options.operands;
  const registry = parseOptions(args, { valued: '-u --username -p --password --platform' }).operands[0] ?? '';
  if (verb === 'login' || (/^(pull|push)$/.test(verb) && /^[^/]*[.:][^/]*\//.test(registry))) connect(call, registry);
}

/** Docker keeps each context in a folder that is named by the hash of its name. */
function endpointOf({ env, host }: Call, context: string): string | undefined {
  const hash = hashOf(context);
  const text = readText(`${env.DOCKER_CONFIG || `${host.home}/.docker`}/contexts/meta/${hash}/meta.json`);
  return /"Host":\s*"([^"]+)"/.exec(text ?? '')?.[1];
}

export const fleetHosts: Programs = {
  'ansible ansible-playbook': ansible,
  'docker podman nerdctl docker-compose podman-compose': containerDaemon,
};
