// The one test of whether some words ask for what cannot be undone. Tools, requests and commands each bring their own.
import { words } from '../../support/text.ts';

const DELETES =
  /^(delete|del|destroy|drop|remove|rm|terminate|purge|wipe|erase|nuke|teardown|truncate|deprovision|decommission|uninstall)$/;
/** These lose data only where they are done to a store of it. */
const EMPTIES = /^(reset|empty|flush|clear|prune)$/;
/** Whoever uses the old key is locked out. */
const REVOKES = /^(revoke|invalidate|regenerate|regen|rotate|cycle|roll|reroll|reissue)$/;
/** That replaces a key, but only prolongs a token or a certificate. */
const RENEWS = /^(renew|refresh)$/;
/** A phrase that starts with one of these does something else, as `get_delete_status` does. */
const OTHER_VERB = /^(get|list|describe|search|check|preview|plan|cancel|undo|restore|create|add|set|can|prepare)$/;

const STORES = words('database db datastore bucket volume disk keyspace');
const RESOURCES = words(`project cluster repo repository table collection dataset schema namespace instance server vm
  droplet app application site service stack environment deployment workspace organization org account tenant zone
  domain snapshot backup filesystem storage warehouse vault function worker queue topic registry pvc base drive
  firewall balancer vpc`);
const KEYS = words('key apikey token secret credential certificate cert');
/** What a resource holds or is marked with. Beside one of these, a resource's noun is only a place or a name. */
const PARTS = words(`member user collaborator role permission label tag comment note item task issue row record entry
  file cache log lock alias link hook webhook variable var config setting plugin extension package dependency
  template rule session`);

const ABOUT_CACHE = /^caches?$/;
const KEY_VALUE_STORE = /^(kv|redis|valkey|memcached?|etcd|consul|i18n|translations?|locales?|config|storage|values?)$/;
const FILLER =
  /^(by|id|ids|name|all|a|an|the|one|many|batch|bulk|force|permanently|tool|v\d+|manage|management|manager|api|admin|data|confirm)$/;

/** A hosted database often goes by its engine's name. */
export const DATABASE_ENGINE = /^(pg|postgres(ql)?|mysql|mongo(db)?)$/;

export const withEngineAsNoun = (word: string): string => (DATABASE_ENGINE.test(word) ? 'database' : word);

export const singular = (word: string): string => word.replace(/ies$/, 'y').replace(/(?<!s)s$/, '');

export const isLossVerb = (word: string): boolean =>
  [DELETES, EMPTIES, REVOKES, RENEWS].some((verbs) => verbs.test(word));

export const isOtherVerb = (word: string): boolean => OTHER_VERB.test(word);

export const isPart = (word: string): boolean => PARTS.includes(singular(word));

export const isLasting = (word: string): boolean =>
  [STORES, RESOURCES, KEYS].some((nouns) => nouns.includes(singular(word)));

/** In `revoke_refresh_token` and `refresh_token_delete`, `refresh` only says which token. */
const verbIn = (phrase: readonly string[]): string | undefined =>
  phrase.find((word) => isLossVerb(word) && !RENEWS.test(word)) ?? phrase.find(isLossVerb);

/** The last noun is what goes: `delete_project_label` deletes a label, and so does `remove_label_from_project`. */
export function objectIn(phrase: readonly string[]): string | undefined {
  const nouns = (list: readonly string[]): string[] => list.filter((word) => !FILLER.test(word));
  const at = phrase.indexOf(verbIn(phrase) ?? '');
  const after = phrase.slice(at + 1);
  const end = after.findIndex((word) => /^(from|in|of|on|for|by|with|and)$/.test(word));
  // To take a thing from another only parts them.
  if (phrase[at] === 'remove' && after[end] === 'from') return 'link';
  const object = nouns(end < 0 ? after : after.slice(0, end)).at(-1) ?? nouns(phrase.slice(0, Math.max(at, 0))).at(-1);
  return object && singular(object);
}

/**
 * Follows "this would". Undefined if the phrase loses nothing that lasts. `setting` holds the words around it: those of
 * the server, the host, the program or the path.
 */
export function lossByWords(
  phrase: readonly string[],
  setting: readonly string[],
  object = objectIn(phrase),
): string | undefined {
  const verb = verbIn(phrase);
  const around = [...setting, ...phrase];
  if (!verb || !object || isOtherVerb(phrase[0] ?? '') || around.some((word) => ABOUT_CACHE.test(word)))
    return undefined;
  if (KEYS.includes(object)) {
    const isEntry = object === 'key' && around.some((word) => KEY_VALUE_STORE.test(word));
    if (isEntry && !/^re(voke|gen)|^rotate/.test(verb)) return undefined;
    // To refresh a keyring only fetches it again.
    const isRenewed = RENEWS.test(verb) && object.endsWith('key') && (verb === 'renew' || /api/.test(phrase.join()));
    if (REVOKES.test(verb) || verb === 'reset' || isRenewed)
      return `${/^(revoke|invalidate)$/.test(verb) ? 'revoke' : 'replace'} the ${object}`;
    return DELETES.test(verb) ? `delete the ${object}` : undefined;
  }
  const place = around.join(' ');
  const isBranchOfData =
    object === 'branch' && /neon|supabase|planetscale|pscale|turso|xata|\b(database|db)s?\b/.test(place);
  const isIndexOfData = /^(index|indexe|indice)$/.test(object) && /elastic|search|pinecone|algolia|vector/.test(place);
  const holdsData = STORES.includes(object) || isBranchOfData || isIndexOfData;
  const isGroup = object === 'group' && phrase.includes('resource');
  const isLost = DELETES.test(verb)
    ? holdsData || RESOURCES.includes(object) || isGroup
    : EMPTIES.test(verb) && holdsData;
  return isLost ? `${DELETES.test(verb) ? 'delete' : 'empty'} the ${isIndexOfData ? 'index' : object}` : undefined;
}
