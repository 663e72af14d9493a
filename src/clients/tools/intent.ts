// What an unknown tool means to do, going by the words of its name and of its arguments' keys.
import { PLATFORM_REMOTE_TOOLS } from '../../platforms/derived/traits.ts';
import type { Fields } from '../../support/fields.ts';
import { words } from '../../support/text.ts';
import { splitToolName, wordsOf } from '../../support/tool-names.ts';
import { firstText } from '../payload.ts';

const VERBS = {
  read: 'read get view show open fetch load cat describe inspect analyze check diff log status preview',
  list: 'list ls stat exists',
  walk: 'tree glob find',
  search: 'search grep',
  write: 'write create save put overwrite store persist',
  edit: `edit update replace insert append prepend patch apply modify set add format fix refactor mkdir touch chmod
    commit checkout reset restore revert merge rebase stash pull push init`,
  delete: 'delete remove unlink rm rmdir trash',
  move: 'move rename mv',
  copy: 'copy cp duplicate',
  upload: 'upload attach send post publish share',
  download: 'download export screenshot',
  run: 'exec execute run shell bash terminal command process',
};

type Verb = keyof typeof VERBS;

/** These say more than the verb before them, as in `find_and_replace` and `get_file_info`. */
const DECIDING_WORDS = new Map<string, Verb>([
  ['replace', 'edit'],
  ['tree', 'walk'],
  ['info', 'list'],
  ['metadata', 'list'],
]);
const REMOTE_SERVICES = words(`github gitlab gitea bitbucket devops gdrive drive dropbox box onedrive sharepoint notion
  confluence atlassian jira linear slack figma sourcegraph deepwiki context7 huggingface vault ssh sftp ftp remote docker
  container sandbox e2b`).concat(PLATFORM_REMOTE_TOOLS);
const REMOTE_KEY =
  /^(owner|bucket(_name)?|host(name)?|container(_id|_name)?|pod(_name)?|(repo|repository|project)_id)$/;
const FILE_NOUNS = words(
  'file files dir directory directories folder folders path paths note item entry or multiple fs',
);

export interface Intent {
  verb?: Verb;
  /** It acts on files whole: `delete_file` does, `delete_lines` does not. */
  onWholeFiles: boolean;
  /** Its paths are those of another machine or service. */
  isRemote: boolean;
  words: string[];
}

const VERB_BY_WORD = new Map(
  Object.entries(VERBS).flatMap(([verb, list]) => words(list).map((word) => [word, verb as Verb])),
);
const verbOf = (word: string): Verb | undefined => VERB_BY_WORD.get(word);

export function intentOf(name: string, input: Fields): Intent {
  const { server = '', action } = splitToolName(name);
  const own = wordsOf(action);
  // A tool with several jobs is told which one in a word, as in `{ "command": "create" }`.
  const job = firstText(input, 'action', 'operation', 'command', 'method') ?? '';
  const named = own.map(verbOf).filter(Boolean);
  const asked = /^\w+$/.test(job) && !named.includes('run') ? wordsOf(job).map(verbOf).find(Boolean) : undefined;
  const deciding = own.map((word) => DECIDING_WORDS.get(word)).find(Boolean);
  const verb = asked ?? (deciding && (deciding === 'edit' || named[0] === 'read') ? deciding : named[0]);
  const bringsContent = typeof input.content === 'string';
  const serverWords = [...wordsOf(server), server.toLowerCase()];
  return {
    verb: verb ?? (bringsContent ? 'edit' : undefined),
    onWholeFiles: own.every((word) => verbOf(word) || FILE_NOUNS.includes(word) || serverWords.includes(word)),
    isRemote:
      [...serverWords, ...own].some((word) => REMOTE_SERVICES.includes(word)) ||
      Object.keys(input).some((key) => REMOTE_KEY.test(wordsOf(key).join('_'))),
    words: own,
  };
}
