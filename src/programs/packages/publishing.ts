// Releasing a package to a registry, and taking one back.

import type { Programs, Reader } from '../../shell/call.ts';
import { splitUrl } from '../../support/hosts.ts';
import { parseOptions } from '../../support/options.ts';
import { loadNamedPaths } from '../runners/unknown-program.ts';

const REGISTRY_OPTIONS = ['--registry', '--repository-url', '--publish-url', '--index', '--host', '--source'];
const VALUED = `${REGISTRY_OPTIONS.join(' ')} --prefix -C --dir --cwd --workspace --filter -F --tag --access --otp
  --loglevel --userconfig --directory --manifest-path --config`;
const REHEARSES = /^(--(dry-?run|dryRun|help|version|snapshot|preview|no-publish|skip-publish)|-h)$/;

/** `command` matches the operands when they publish. `rehearsal` is the program's own short option for a dry run. */
const publishing =
  (command: RegExp, rehearsal = ''): Reader =>
  (call) => {
    const options = parseOptions(call.args, { valued: call.name === 'npm' ? `${VALUED} -w` : VALUED });
    if (!command.test(options.operands.join(' '))) return;
    const { env } = call;
    const isRehearsal =
      options.list.some(({ name, value }) => (REHEARSES.test(name) || name === rehearsal) && value !== 'false') ||
      env.npm_config_dry_run === 'true' ||
      options.value('--skip')?.includes('publish');
    if (isRehearsal) return;
    const isNodeTool = /^(npm|pnpm|yarn|bun|lerna|changeset)$/.test(call.name);
    const inherited = isNodeTool ? (env.npm_config_registry ?? env.NPM_CONFIG_REGISTRY) : undefined;
    const registry =
      options.value(...REGISTRY_OPTIONS) ?? inherited ?? options.operands.find((word) => word.startsWith('oci://'));
    const withdraws = options.operands.some((word) => /^(unpublish|deprecate|yank|delete)$/.test(word));
    const summary = withdraws ? 'withdraw a published package' : 'publish a package';
    call.emit({ kind: 'publish', of: 'package', summary, host: registry && splitUrl(registry).host });
  };

/** For a program that no other family reads. */
const onlyPublishing =
  (command: RegExp, rehearsal?: string): Reader =>
  (call) => {
    publishing(command, rehearsal)(call);
    loadNamedPaths(call);
  };

export const publishingPrograms: Programs = {
  'npm pnpm bun': publishing(/^(recursive )?(publish|unpublish|deprecate|access (public|set status=public))( |$)/),
  yarn: publishing(/^(workspace \S+ |workspaces foreach )?(npm )?publish( |$)/),
  'uv poetry pdm hatch rye deno': publishing(/^publish( |$)/),
  cargo: publishing(/^(\+\S+ )?(publish|yank)( |$)/, '-n'),
  'lerna changeset flit jsr vsce ovsx': onlyPublishing(/^(un)?publish( |$)/),
  'twine maturin hf huggingface-cli': onlyPublishing(/^(upload|publish)( |$)/),
  'semantic-release release-it np': onlyPublishing(/^$|^(publish|major|minor|patch|pre\w+|\d[\w.-]*)$/, '-d'),
  goreleaser: onlyPublishing(/^(release|publish|$)/),
  gem: onlyPublishing(/^(push|yank)( |$)/),
  'dotnet nuget': onlyPublishing(/^(nuget )?(push|delete) /),
  'mvn mvnw': onlyPublishing(/(^| )(deploy(:deploy\S*)?|release:perform)( |$)/),
  'gradle gradlew sbt': onlyPublishing(/(^|[ :])publish(?!\w*(Local|M2))([A-Z]\w*)?( |$)/, '-m'),
  pod: onlyPublishing(/^(trunk|repo) push/),
  'dart flutter': onlyPublishing(/^pub publish/, '-n'),
  python: publishing(/^setup\.py .*\bupload( |$)/),
  helm: publishing(/^(cm-)?push /),
  mix: publishing(/^hex\.publish/),
  rake: publishing(/^release( |$)/, '-n'),
};
