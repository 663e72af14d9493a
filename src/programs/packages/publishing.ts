// Releasing a package to a registry, and taking one back.

import type { Call, Programs, Reader } from '../../shell/call.ts';
import { splitUrl } from '../../support/hosts.ts';
import { type Options, parseOptions } from '../../support/options.ts';
import { loadNamedPaths } from '../unknown-program.ts';

const REGISTRY_OPTIONS = ['--registry', '--repository-url', '--publish-url', '--index', '--host', '--source'];
const VALUED = `${REGISTRY_OPTIONS.join(' ')} -C --dir --cwd -F --tag --loglevel --directory --manifest-path --config`;
const REHEARSES = /^(--(dry-?run|dryRun|help|version|snapshot|preview|no-publish|skip-publish)|-h)$/;

interface Publisher {
  /** Matches the operands when they publish. */
  command: RegExp;
  /** The program's own short option for a dry run. */
  rehearsal?: string;
  /** The registry when no option names one. */
  registry?: string;
}

export function notePublishing(call: Call, options: Options, publisher: Publisher): void {
  if (!publisher.command.test(options.operands.join(' '))) return;
  const isRehearsal =
    options.list.some(
      ({ name, value }) => (REHEARSES.test(name) || name === publisher.rehearsal) && value !== 'false',
    ) ||
    call.env.npm_config_dry_run === 'true' ||
    options.value('--skip')?.includes('publish');
  if (isRehearsal) return;
  const registry =
    options.value(...REGISTRY_OPTIONS) ??
    publisher.registry ??
    options.operands.find((word) => word.startsWith('oci://'));
  const withdraws = options.operands.some((word) => /^(unpublish|deprecate|yank|delete)$/.test(word));
  const summary = withdraws ? 'withdraw a published package' : 'publish a package';
  call.emit({ kind: 'publish', of: 'package', summary, host: registry && splitUrl(registry).host });
}

const publishing =
  (command: RegExp, rehearsal?: string): Reader =>
  (call) =>
    notePublishing(call, parseOptions(call.args, { valued: VALUED }), { command, rehearsal });

/** For a program that no other family reads. */
const onlyPublishing =
  (command: RegExp, rehearsal?: string): Reader =>
  (call) => {
    publishing(command, rehearsal)(call);
    loadNamedPaths(call);
  };

const nuget = onlyPublishing(/^(nuget )?(push|delete) /);

/** These are everyday programs, which other families read too. npm and its kin are in node.ts. */
export const managerPublishing: Programs = {
  'uv poetry pdm hatch rye deno': publishing(/^publish( |$)/),
  cargo: publishing(/^(\+\S+ )?(publish|yank)( |$)/, '-n'),
  pod: onlyPublishing(/^(trunk|repo) push/),
  'dart flutter': onlyPublishing(/^pub publish/, '-n'),
  python: publishing(/^setup\.py .*\bupload( |$)/),
  mix: publishing(/^hex\.publish/),
  dotnet: nuget,
};

export const publishingPrograms: Programs = {
  'flit jsr vsce ovsx': onlyPublishing(/^(un)?publish( |$)/),
  'twine maturin hf huggingface-cli': onlyPublishing(/^(upload|publish)( |$)/),
  'semantic-release release-it np': onlyPublishing(/^$|^(publish|major|minor|patch|pre\w+|\d[\w.-]*)$/, '-d'),
  goreleaser: onlyPublishing(/^(release|publish|$)/),
  gem: onlyPublishing(/^(push|yank)( |$)/),
  nuget,
  'mvn mvnw': onlyPublishing(/(^| )(deploy(:deploy\S*)?|release:perform)( |$)/),
  'gradle gradlew sbt': onlyPublishing(/(^|[ :])publish(?!\w*(Local|M2))([A-Z]\w*)?( |$)/, '-m'),
  helm: publishing(/^(cm-)?push /),
  rake: publishing(/^release( |$)/, '-n'),
};
