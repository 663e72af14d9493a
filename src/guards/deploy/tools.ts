// The deploy targets among the arguments of an MCP tool.

import { isStageName, nounOf } from '../../platforms/derived/claims.ts';
import { PLATFORM_TRAITS } from '../../platforms/derived/traits.ts';
import { stringsIn } from '../../support/tool-arguments.ts';
import { splitToolName, wordsOf } from '../../support/tool-names.ts';

const MAX_ARGUMENT_LENGTH = 2000;
const COMMAND_KEY = /(command|cmd|args|argv)$/i;
const PROSE_KEY =
  /(title|body|(?<!con)text|content|message|comment|description|prompt|summary|pattern|branch|label)s?$/i;

/** The arguments that could name a target of a platform, whole or as a part: `projects/NAME/zones`, `--profile=NAME`. */
export function namesAmong(input: Record<string, unknown>, platform: string): string[] {
  return stringsIn(input).flatMap(([key, text]) => {
    if (text.length > MAX_ARGUMENT_LENGTH || PROSE_KEY.test(key)) return [];
    const isCommand = COMMAND_KEY.test(key);
    if (!isCommand && /\s/.test(text.trim()) && !key.toLowerCase().includes(nounOf(platform))) return [];
    const parts = text.split(isCommand ? /[\s=/"']+/ : '/');
    // A plain word, such as `web` or `prod`, is a target only where its key or option says so.
    const isTarget = (name: string, label = ''): boolean =>
      label.toLowerCase().includes(nounOf(platform)) || (/\w[-_.:]\w|\d/.test(name) && !isStageName(name));
    const whole = !isCommand && isTarget(text.trim(), key) ? [text.trim()] : [];
    return [...whole, ...parts.filter((part, at) => parts.length > 1 && isTarget(part, parts[at - 1]))];
  });
}

const CHANGING_VERB =
  /^(apply|deploy|create|update|patch|put|set|scale|restart|rollback|upgrade|install|uninstall|delete|destroy|remove)$/;

const isCloudTool = (name: string): boolean =>
  ['cloud', 'deploy', ...PLATFORM_TRAITS.flatMap(({ toolNames }) => toolNames)].some((part) =>
    name.toLowerCase().includes(part),
  );

/** By its name alone. A tracker's `create_issue` may well name a project that shares its name with a target. */
export const isDeployingTool = (name: string): boolean =>
  isCloudTool(name) && wordsOf(splitToolName(name).action).some((word) => CHANGING_VERB.test(word));
