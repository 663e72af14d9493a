// Where a name may begin and end in Korean, Japanese and Chinese, which put no space after it.
import { once } from '../../support/memo.ts';
import type { Span } from '../spans.ts';

const HANGUL = /^[가-힣]+/;
const TWO_HAN = /^[\u4e00-\u9fff]{2}$/;
const KATAKANA = /^[ァ-ヺー]+/;

/** A name of this many syllables or more is not found inside other words by chance. */
const LONG_IN_HANGUL = 4;
const LONG_IN_KATAKANA = 5;

/** What Korean writes onto a name with no space: a word for a part of a company, then particles or a form of "to be". */
const KOREAN_ENDING = new RegExp(
  '^(?:사|측|쪽|팀|앱|용|건|향|님|들|뱅크|은행|페이|증권|카드|전자|그룹|본사|서버|계정|결제|연동|로그인|고객사?|프로젝트)?' +
    '(?:[이가은는을를의에도만와과로랑나야요든뿐께]|에서|에게|에선|에겐|으로|한테|부터|까지|처럼|보다|마다|밖에|조차|마저|하고|만큼|같이|같은|대로|로서|로써|[엔론]){0,3}' +
    '(?:이?(?:다|고|며|면|지만|라(?:고|는|서|면|도)?|란|든지|므로)|[인일임]|인(?:데|지|가요?)|입니[다까]|예요|이에요|(?:였|이었)[가-힣]{1,4})?$',
);

const KATAKANA_ENDING =
  /^(?:アプリ|グループ|チーム|サーバ|ペイ|バンク|カード|プロジェクト|アカウント|ログイン|ホールディングス)/;

const startsKoreanWord = (text: string, start: number): boolean =>
  /(?:^|[^가-힣])(?:주식회사|고객사|우리|이번|기존|신규)?$/.test(text.slice(Math.max(0, start - 5), start));

const segmenter = once(() => new Intl.Segmenter('zh', { granularity: 'word' }));

/** Chinese characters show no edge of a word, so Node's dictionary is asked whether the first belongs to the word before. */
function straddlesWords(text: string, { start, end }: Span): boolean {
  const from = Math.max(0, start - 6);
  const word = segmenter()
    .segment(text.slice(from, end + 6))
    .containing(start - from);
  return word !== undefined && word.index < start - from && from + word.index + word.segment.length < end;
}

/** False where a short name is only part of another word: 라인 in 온라인, 토스 in 토스트, ライン in オンライン, 京都 in 東京都. */
export function standsAlone(text: string, span: Span): boolean {
  const found = text.slice(span.start, span.end);
  const [before, after] = [text.charAt(span.start - 1), text.slice(span.end, span.end + 16)];
  if (HANGUL.exec(found)?.[0] === found && found.length < LONG_IN_HANGUL)
    // Three syllables at a word's start are the name whatever follows, as in a compound.
    return (
      startsKoreanWord(text, span.start) && (found.length > 2 || KOREAN_ENDING.test(HANGUL.exec(after)?.[0] ?? ''))
    );
  if (KATAKANA.exec(found)?.[0] === found && found.length < LONG_IN_KATAKANA)
    return !KATAKANA.test(before) && (!KATAKANA.test(after) || KATAKANA_ENDING.test(after));
  return !TWO_HAN.test(found) || !straddlesWords(text, span);
}
