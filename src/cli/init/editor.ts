import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { confirm, log } from '@clack/prompts';
import { stringify } from 'yaml';
import { KNOWN_NAMES } from '../../guards/registry.ts';
import type { Contexts } from '../../registry/edit/changes.ts';
import { readRegistrySource } from '../../registry/parse.ts';
import { prepareStatePath } from '../../state/store.ts';
import { CtxError } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';
import { printable } from '../../support/text.ts';
import { answerTo, ON_SCREEN } from '../ui/questions.ts';

const HEADER =
  '# The plan, in the form of a registry. Save and quit to see it again.\n# Folders, systems and protected branches are then proposed anew, beside any that you write here.\n';

/** The plan after the user has edited it as a file. If they give up, it is the plan as it was. */
export async function editInEditor(host: Host, plan: Contexts): Promise<Contexts> {
  const file = prepareStatePath(host, `plan.${process.pid}.yaml`);
  const editor = host.env.VISUAL || host.env.EDITOR || 'vi';
  fs.writeFileSync(file, HEADER + stringify({ version: 1, contexts: plan }, { aliasDuplicateObjects: false }), {
    mode: 0o600,
  });
  try {
    for (;;) {
      // As in git, the variable is a shell command, such as `code --wait`.
      const { status } = spawnSync('sh', ['-c', `${editor} "$1"`, 'sh', file], { stdio: 'inherit', env: host.env });
      if (status !== 0) {
        log.warn(`${printable(editor)} failed, so the plan is unchanged. EDITOR names the editor.`, ON_SCREEN);
        return plan;
      }
      try {
        return readRegistrySource(file, KNOWN_NAMES).contexts ?? {};
      } catch (error) {
        if (!(error instanceof CtxError)) throw error;
        log.error(printable(error.message.replace(`registry ${file}`, 'plan')), ON_SCREEN);
      }
      if (!(await answerTo(confirm({ message: 'Edit it again?', ...ON_SCREEN })))) return plan;
    }
  } finally {
    fs.rmSync(file, { force: true });
  }
}
