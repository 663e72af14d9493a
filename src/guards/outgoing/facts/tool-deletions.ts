// Whether an MCP tool deletes something that holds data, by the words of its name and of its action.
import type { ToolEffect } from '../../../core/effects/index.ts';
import { words } from '../../../support/text.ts';
import { splitToolName, wordsOf } from '../../../support/tool-names.ts';

const DELETES = /^(delete|destroy|drop|remove|rm|terminate|purge|wipe|erase|teardown|truncate|deprovision|uninstall)$/;
/** These lose data only where they are done to a store of it. */
const EMPTIES = /^(reset|empty|flush|clear|prune)$/;
/** A tool that starts with one of these does something else, as `get_delete_status` does. */
const OTHER_VERB = /^(get|list|describe|search|check|preview|plan|cancel|undo|restore|create|add|set|can|prepare)$/;
const STORES = words('database db datastore bucket volume disk keyspace');
const RESOURCES = words(`project cluster repo repository table collection dataset schema namespace instance server vm
  droplet app application site service stack environment deployment workspace organization org account tenant zone
  domain snapshot backup filesystem storage warehouse vault function worker queue topic registry pvc base drive`);
/** There a table, a collection or a snapshot is a part of a document, and a project is a list of tasks. */
const EDITORS =
  /^(browser|playwright|puppeteer|chrome|figma|blender|unity|godot|excel|word|docx?|docs|slides|powerpoint|markdown)$/;
const ACTION_KEY = /^(action|operation|op|method|command|verb|mode)$/i;
const KIND_KEY = /^(resource_?(type|kind)?|kind|type|entity(_?type)?|object_?type)$/i;
const FILLER =
  /^(by|id|ids|name|all|a|an|the|one|many|batch|bulk|force|permanently|tool|v\d+|manage|management|manager|api|admin|data|confirm)$/;

const singular = (word: string): string => word.replace(/ies$/, 'y').replace(/(?<!s)s$/, '');

const wordsUnder = (input: ToolEffect['input'], key: RegExp): string[] =>
  Object.entries(input).flatMap(([name, value]) =>
    key.test(name) && typeof value === 'string' && /^[\w.:-]{1,60}$/.test(value) ? wordsOf(value) : [],
  );

/** The last noun is what goes: `delete_project_label` deletes a label, and so does `remove_label_from_project`. */
function objectIn(phrase: readonly string[], verb: string): string | undefined {
  const nouns = (list: readonly string[]): string[] => list.filter((word) => !FILLER.test(word));
  const at = phrase.indexOf(verb);
  const after = phrase.slice(at + 1);
  const end = after.findIndex((word) => /^(from|in|of|on|for|by|with|and)$/.test(word));
  // To take a thing from another only parts them.
  if (verb === 'remove' && after[end] === 'from') return 'link';
  return nouns(end < 0 ? after : after.slice(0, end)).at(-1) ?? nouns(phrase.slice(0, Math.max(at, 0))).at(-1);
}

/** Follows "this would". Undefined if the tool deletes nothing of the kind. */
export function deletionBy({ name, input }: ToolEffect): string | undefined {
  const { server, action } = splitToolName(name);
  const isRehearsal = Object.entries(input).some(([key, value]) => /^dry_?run$/i.test(key) && value === true);
  const own = wordsOf(action);
  if (server === undefined || isRehearsal || OTHER_VERB.test(own[0] ?? '')) return undefined;
  if ([...wordsOf(server), ...own].some((word) => EDITORS.test(word))) return undefined;
  const isVerb = (word: string): boolean => DELETES.test(word) || EMPTIES.test(word);
  const phrase = own.some(isVerb) ? own : [...own, ...wordsUnder(input, ACTION_KEY)];
  const verb = phrase.find(isVerb);
  if (!verb) return undefined;
  const named = singular(objectIn(phrase, verb) ?? 'resource');
  const isGeneric = /^(resource|object|entity|kubectl)$/.test(named) || wordsOf(server).includes(named);
  const kind = isGeneric
    ? wordsUnder(input, KIND_KEY)
        .join('')
        .replace(/^persistentvolume.*/, 'volume')
    : '';
  const object = singular(kind) || named;
  const isBranchOfData = object === 'branch' && /neon|supabase|planetscale|turso|xata/i.test(name);
  const isIndexOfData = /^(index|indexe|indice)$/.test(object) && /elastic|search|pinecone|algolia|vector/i.test(name);
  const holdsData = STORES.includes(object) || isBranchOfData || isIndexOfData;
  const isGroup = object === 'group' && phrase.includes('resource');
  const isLost = holdsData || (DELETES.test(verb) && (RESOURCES.includes(object) || isGroup));
  return isLost ? `${DELETES.test(verb) ? 'delete' : 'empty'} the ${isIndexOfData ? 'index' : object}` : undefined;
}
