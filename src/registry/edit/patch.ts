// Turns the difference between two values into the smallest changes to the text that holds the first.
import { isDeepStrictEqual } from 'node:util';
import type { JSONPath } from 'jsonc-parser';
import { type Fields, isFields } from '../../support/fields.ts';
import { JsonText } from '../../support/json-text.ts';
import { YamlText } from './yaml-text.ts';

type Editor = JsonText | YamlText;

/** A new JSON value that is no longer than this stays on one line. */
const SHORT_LINE = 72;

export const editorFor = (text: string, isYaml: boolean): Editor =>
  isYaml ? new YamlText(text) : new JsonText(text, SHORT_LINE);

function change(editor: Editor, keys: JSONPath, before: unknown, after: unknown): void {
  if (isDeepStrictEqual(before, after)) return;
  if (editor instanceof YamlText && !editor.isWrittenOut(keys)) editor.replace(keys, after);
  else if (Array.isArray(before) && Array.isArray(after)) changeList(editor, keys, before, after);
  else if (isFields(before) && isFields(after)) changeMap(editor, keys, before, after);
  else editor.replace(keys, after);
}

function changeMap(editor: Editor, keys: JSONPath, before: Fields, after: Fields): void {
  for (const [key, value] of Object.entries(after)) if (!Object.hasOwn(before, key)) editor.append(keys, value, key);
  for (const [key, value] of Object.entries(before)) {
    if (Object.hasOwn(after, key)) change(editor, [...keys, key], value, after[key]);
    else editor.remove([...keys, key]);
  }
}

function changeList(editor: Editor, keys: JSONPath, before: unknown[], after: unknown[]): void {
  let kept = 0;
  const dropped: number[] = [];
  for (const [index, item] of before.entries()) {
    if (isDeepStrictEqual(item, after[kept])) kept++;
    else dropped.unshift(index);
  }
  for (const item of after.slice(kept)) editor.append(keys, item);
  for (const index of dropped) editor.remove([...keys, index]);
}

/** `text` holds `before`. The result holds `after`, unless YAML aliases tie a changed value to another. */
export function patchText(text: string, isYaml: boolean, before: unknown, after: unknown): string {
  const editor = editorFor(text, isYaml);
  change(editor, [], before, after);
  return editor.text;
}
