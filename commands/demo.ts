import os from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Flags } from '@oclif/core';
import { CtxCommand } from '../src/cli/command.ts';
import { formatScene } from '../src/cli/demo/print.ts';
import { ACTS, type Scene } from '../src/cli/demo/scenes.ts';
import { Stage, type Take } from '../src/cli/demo/stage.ts';
import { populatedWorld, type World } from '../src/cli/demo/world.ts';
import { chalk } from '../src/cli/ui/colour.ts';
import { paragraph } from '../src/cli/ui/layout.ts';
import { DEFAULT_CLIENT } from '../src/clients/index.ts';
import { CtxError, messageOf } from '../src/support/errors.ts';
import { plural } from '../src/support/text.ts';

interface Report {
  ok: boolean;
  scenes: Array<Pick<Scene, 'by' | 'call'> & Take & { tool: string }>;
}

const INTRODUCTION =
  'A throwaway machine holds two clients, Acme and Globex. An agent starts in acme-api. Each verdict below comes from the real hooks.';

/** Yields to the event loop twice, so that the handler of a pending signal runs. */
async function heedSignals(): Promise<void> {
  await nextTurn();
  await nextTurn();
}

export default class Demo extends CtxCommand {
  static override summary = 'Watch the guard at work in a throwaway world.';
  static override description =
    'Builds two clients in a temporary folder, installs the hooks there, plays some calls and commits, and removes it all. It needs git, no set-up and no network, and touches nothing of yours. Exits with 1 if a scene does not go as expected.';
  static override examples = ['<%= config.bin %> demo', '<%= config.bin %> demo --full'];
  static override enableJsonFlag = true;
  static override flags = { full: Flags.boolean({ description: 'Show each message whole, as the agent reads it.' }) };

  async run(): Promise<Report> {
    const { flags } = await this.parse(Demo);
    this.log(paragraph(INTRODUCTION));
    const stage = await this.buildStage();
    const scenes: Report['scenes'] = [];
    for (const act of ACTS) {
      this.log(`\n${chalk.bold(act.title)}`);
      if (act.needs && !stage.run(act.needs.check).ok) {
        this.log(`  Not shown: the fence needs ${act.needs.what}.`);
        continue;
      }
      for (const scene of act.scenes) {
        const take = stage.play(scene);
        await heedSignals();
        this.log(formatScene(scene, take, flags.full));
        scenes.push({ by: scene.by, tool: scene.tool ?? 'Bash', call: scene.call, ...take });
      }
    }

    const surprises = scenes.filter(({ asExpected }) => !asExpected).length;
    this.log(
      surprises
        ? chalk.yellow(`\n${plural(surprises, 'scene')} of ${scenes.length} did not go as expected.`)
        : `\nNothing of yours was touched. To guard your own repos: ${chalk.bold('ctx init FOLDER...')}`,
    );
    if (surprises) process.exitCode = 1;
    return { ok: surprises === 0, scenes };
  }

  /** The world is removed when the process ends, also by a signal. */
  private async buildStage(): Promise<Stage> {
    let world: World | undefined;
    process.once('exit', () => world?.remove());
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
      process.on(signal, () => process.exit(128 + os.constants.signals[signal]));
    try {
      world = populatedWorld(this.host.program);
      const stage = new Stage(world);
      const { ok, output } = stage.run(`ctx install --yes --agent ${DEFAULT_CLIENT.name}`);
      if (!ok) throw new Error(output);
      return stage;
    } catch (error) {
      throw new CtxError(
        `The demo needs git 2.28 or later and a writable temporary folder. Building its world failed: ${messageOf(error).split('\n').findLast(Boolean)}`,
      );
    } finally {
      await heedSignals();
    }
  }
}
