// Which arguments of an unknown tool are paths, and what part each plays.

import { type Fields, isFields } from '../../support/fields.ts';
import { MAX_ARGUMENT_DEPTH } from '../../support/tool-arguments.ts';
import { wordsOf } from '../../support/tool-names.ts';
import { firstText } from '../payload.ts';

export interface PathArgument {
  /** As it was written. */
  file: string;
  /** A `base` is the folder that the tool works in. */
  role: 'base' | 'source' | 'destination' | 'subject';
  /** The words of its key, joined by `_`. */
  key: string;
  /** The object that holds it, and any new content with it. */
  holder: Fields;
}

const MAX_PATH_LENGTH = 4096;
const PATH_KEY = /(^|_)(\w*path|file|filename|file_name|dir|directory|directorie|folder|cwd|workdir|attachment)s?$/;
const BASE_KEY =
  /^(cwd|workdir|(working|work|root|base|project|repo|repository|workspace)(_(path|dir|directory|folder|root))?)$/;
const SOURCE_KEY = /^(source|src|from|old|input|template)(_|$)/;
const DESTINATION_KEY = /^(destination|dest|dst|to|new|output|out|save)(_|$)/;
/** These hold prose, code or patterns, which may look like a path and are not opened. */
const TEXT_KEY =
  /(^|_)(contents?|text|string|str|body|message|description|prompt|query|pattern|regex|title|subject|summary|label|question|value|code|script|command|selector|xpath|exclude\w*|ignore\w*)$|^((json|name|field|url|route|import|module)_?path|remote_.*)$/;

const isPlainlyLocal = (text: string): boolean => /^(\/|~\/|\.\.?\/|file:\/\/)/i.test(text);

function roleOf(key: string, isTransfer: boolean): PathArgument['role'] {
  if (BASE_KEY.test(key)) return 'base';
  if (SOURCE_KEY.test(key)) return 'source';
  return DESTINATION_KEY.test(key) || (isTransfer && key.startsWith('target')) ? 'destination' : 'subject';
}

/** `isTransfer`: the tool copies or moves files, so a bare `source` or `to` is a path. */
export function pathArguments(holder: Fields, isTransfer: boolean, depth = 0): PathArgument[] {
  if (depth > MAX_ARGUMENT_DEPTH) return [];
  return Object.entries(holder).flatMap(([name, value]) => {
    const key = wordsOf(name).join('_');
    const role = roleOf(key, isTransfer);
    const isPathKey = PATH_KEY.test(key) || (isTransfer && (role === 'source' || role === 'destination'));
    return [value].flat().flatMap((file): PathArgument[] => {
      if (isFields(file)) return pathArguments(file, isTransfer, depth + 1);
      if (typeof file !== 'string' || !file || file.length > MAX_PATH_LENGTH || TEXT_KEY.test(key)) return [];
      // A bare `/` is the top of a site or a store far more often than of the disk.
      if (/\n|^\/$|^(?!file:)[\w+]+:\/\//i.test(file) || !(isPathKey || isPlainlyLocal(file))) return [];
      return [{ file, role, key, holder }];
    });
  });
}

export const newTextIn = (holder: Fields): string | undefined =>
  firstText(holder, 'content', 'contents', 'text', 'file_text', 'body', 'new_string', 'new_str', 'newText', 'new_text');
