import { once } from '../../support/memo.ts';
import { words } from '../../support/text.ts';
import { isUnspaced, keyOf } from './letters.ts';

/** Words that code and commit messages are full of, company names among them. */
const commonWords = once(
  () =>
    new Set(
      words(`
  access account action active adapter admin agent alpha amazon analytics anchor android angular api app apple
  application apps archive arm array arrow asset atlas atom audit auth azure back backend backup ball bank base basic
  batch beam best beta big billing bit black block blog blue board bolt book boost boot bot box branch bridge browser
  buffer bug build bundle business button cache call canon canvas capital card cargo cart case catalog center chain
  channel chart chase chat check checkout chrome circle class clean clear cli click client clients clone cloud cluster
  code col color common company compass component config connect connector console consulting contact content context
  contract control core corp current cursor customer dash dashboard data database day debug default delta demo deploy
  design desktop dev digital direct discover doc docker docs document domain dot dotfiles draft drive driver drop echo
  edge editor element email employer energy engine entry error event example expo export express extension factory
  fast feature feed fetch field file filter first fix flag flash flex flow focus font forge fork form frame framework
  free freelance front frontend function gap gateway general git github gitlab global go google graph green grid group
  guard guide handler hash head health helm help home hook host hub icon image import importer inc index info infra
  infrastructure input insight instance integration internal invoice ios issue item java job join jump kernel key kit
  lab label labs lambda landing layer legacy level lib library light line linear link linux list live load local lock
  log logic login loop ltd mail main make manager map mark market marketing master match matrix max media medium
  memory menu merge mesh message meta method metric micro microsoft migration mint mirror mobile mode model module
  monitor mono monorepo motion native nest net network new next node note notes notion npm null number object office
  one open ops option oracle orange order orders origin oss other output pack package page panel parent parser partner
  patch path pay payment payments people personal pilot pipeline pixel plan platform play playground plugin point pool
  port portal post power prime private process prod product production profile project projects prompt proxy public
  pulse push python query queue quick range react read ready record red relay release remote render repo report
  request resolve resource result ring root route router ruby rule run runner rust safe sample sandbox scale schema
  scope screen script scripts sdk search secure segment select self sentry server service services session set shared
  sharp shell shift shop side signal simple site sky slack slice smart snap socket software solutions source space
  spark split spring sprint square src stack stage staging standard start state static status step storage store
  stream string stripe studio style support swift switch sync system systems tab table tag target task team tech
  template tenant terminal terraform test tests text theme thread ticket time token tool tools top total trace track
  tree trigger type union unit unity update user util utils value vault vector version vertex view vision watch wave
  web webhook website white widget window windows wire wise word work worker workflow workspace world www zero zone
  zoom`),
    ),
);

export const isCommonWord = (word: string): boolean => commonWords().has(word.toLowerCase());

/** Why a term is too common or too short to be useful. Undefined for a good one. */
export function termWarning(term: string): string | undefined {
  const key = keyOf(term);
  if (key.length < 2) return `"${term}" is too short to be matched. Use a longer name.`;
  if (isCommonWord(term.trim())) {
    return `"${term}" is a common word in code, so it is caught only as a name in the middle of a sentence. Add a longer phrase, a domain or a ticket prefix.`;
  }
  if (key.length < (isUnspaced(key.charCodeAt(0)) ? 3 : 4)) {
    return `"${term}" is so short that it may match unrelated text. Use a longer name, or list exceptions.`;
  }
  return undefined;
}
