import { Args } from '@oclif/core';
import { CtxCommand } from '../src/cli/command.ts';
import { GroupedHelp } from '../src/cli/help.ts';

export default class HelpCommand extends CtxCommand {
  static override summary = "List the commands, or show one command's flags and examples.";
  static override examples = ['<%= config.bin %> help', '<%= config.bin %> help switch'];
  static override hidden = true;
  static override args = { command: Args.string({ description: 'The command to explain.', ignoreStdin: true }) };

  async run(): Promise<void> {
    const { command } = (await this.parse(HelpCommand)).args;
    await new GroupedHelp(this.config).showHelp(command ? [command] : []);
  }
}
