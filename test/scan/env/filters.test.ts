import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { secretSurvives } from '../../../src/scan/env/filters/index.ts';
import { linesOf } from '../../../src/scan/env/filters/lines.ts';
import { lines } from '../../support/verdicts.ts';

// The secrets are made of Q and J, and nothing else has those letters.
const text = `# top\nPORT=3000\n\nDB_HOST=localhost\nDB_PASSWORD="QQJJ QQ=JJ" # c\nURL=pg://app:JQJQ@h:5432/x
export K=QJ\nPEM="JJ\nQQJ\n"\nLAST=1\n`;
const marks = text.replace(/./gs, (letter) => ('QJ'.includes(letter) ? '1' : '0'));
const start = { lines: linesOf({ text, marks }), file: 'settings', isOrdered: true };

const FILTERS = lines(String.raw`
  cat
  sort
  sort -r
  uniq
  cat -n
  tr -d '="'
  tr -d '\n'
  awk 'BEGIN{FS="="} /=/ {print $1}'
  head -3
  head -n 5
  head -n1
  tail -2
  tail -n +10
  tail -n 1
  cut -d= -f1
  cut -d = -f2-
  cut -s -d= -f1
  cut -c1-4
  cut -c -12
  cut -d: -f1
  cut -d: -f2
  cut -d@ -f2
  cut '-d ' -f1
  grep =
  grep -v '^#'
  grep 'PORT\|HOST'
  grep 'PORT|URL'
  grep -E 'PORT|URL'
  grep -n DB
  grep -iw db
  grep -x LAST=1
  grep -o '^[[:upper:]_]*='
  grep -oE '^\w+='
  grep -m1 DB
  grep -m1 -A1 DB
  grep -B1 HOST
  grep -1 HOST
  grep -F .
  grep -ve PASS -e URL -e K -e J
  grep '^[^=]*$'
  grep -o '[^@]*$'
  grep -E '^DB_(H|HOST|P)'
  grep -oE 'DB_P|DB_P.*'
  grep -c DB
  grep -h '\<K\>'
  grep '[]=]1'
  sed 's/=.*//'
  sed -n 's/=.*//p'
  sed 's/=[^=]*$//'
  sed 's/=.*/=&/'
  sed -E 's/(=).+/\1x/'
  sed 's|://[^@]*@|://|'
  sed '/PASS/d;/URL/d'
  sed -n 2,4p
  sed -n '$p'
  sed 4q
  sed 5q
  sed -n /top/,/HOST/p
  sed -n /HOST/,/URL/p
  sed '/PORT/!d'
  sed s/./x/g
  sed -e 's/"//g' -e 's/ .*//'
  sed '5,$d'
  sed 's/\(^.\).*/\1/'
  sed -n /HOST/,2p
  awk -F= '{print $1}'
  awk -F= '/=/{print $1}'
  awk -F= 'NF>1 {print $1"="length($2)}'
  awk -F= '{print $2}'
  awk '{print $2}'
  awk /PORT/
  awk '!/PORT/'
  awk NR==5
  awk -F= '$1 ~ /HOST/ {print}'
  awk -F= '/PORT|HOST/ && !/#/'
  awk -F '[=:]' '/URL/{print $2}'
  awk -F= '{a[$1]=$2} END{for(k in a)print a[k]}'
  awk -F= '{if ($1=="K") print $1; else print}'
  awk 1
  awk -F= '/PORT/;/URL/'
  awk -F= /HOST/,/URL/
  awk -F= '/HOST/{f=1} f'
  awk -F= '/HOST/{f=1} f {print $1}'
  awk -F= '/=/{printf "%s\n", $1}'
  awk '/=/{print substr($0,1,20)}'
  awk -F= '/PORT/⏎{print $1}'
  awk -F= '/URL/⏎{print length($1)}'
`);

const wordsOf = (filter) => filter.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ''));

test('the models miss no secret that the real programs show, and seldom see one that they do not', () => {
  const chains = fc.array(fc.constantFrom(...FILTERS), { minLength: 2, maxLength: 3 });
  const pipelines = [...FILTERS.map((filter) => [filter]), ...fc.sample(chains, { seed: 1, numRuns: 100 })];
  const script = pipelines.map(
    (each) => `case "$(printf %s "$TEXT" | ${each.join(' | ')})" in *[QJ]*) echo 1;; *) echo 0;; esac`,
  );
  const env = { PATH: process.env.PATH, TEXT: text };
  const real = execFileSync('bash', ['--norc', '-c', script.join('\n')], { env, encoding: 'utf8' }).split('\n');
  const wrong = (shown) =>
    pipelines.filter((each, at) => real[at] === shown && secretSurvives(start, each.map(wordsOf)) !== (shown === '1'));
  expect(wrong('1')).toEqual([]);
  expect(wrong('0').length).toBeLessThan(pipelines.length / 6);
});
