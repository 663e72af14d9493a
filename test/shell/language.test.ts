import { describe } from 'vitest';
import { itReads } from '../support/effects.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();

describe('redirections', () =>
  itReads(world, [
    ['echo a > x; echo b >> y 2>&1', 'replace x, append y'],
    ['ls &> x; ls 2> y; ls >| z', 'replace x, replace y, replace z'],
    ['ls > /dev/null 2> /dev/stderr', ''],
    ['tr a b < README.md', 'show README.md'],
    ['{ echo a; echo b; } > x', 'replace x'],
    ['exec > x', 'replace x'],
    ['diff <(cat a) <(cat b)', 'show a, show b'],
    ['echo a | tee >(cat > x)', 'replace x'],
  ]));

describe('text that is only data', () =>
  itReads(world, [
    [`echo 'rm x' "; rm y" \\; rm z`, ''],
    ["cat <<'EOF'\n$(rm x)\nrm y\nEOF", ''],
    ['cat <<EOF\n$(rm x)\nrm y\nEOF', 'delete x'],
    ['ls # rm x', ''],
    ['tidy() { rm x; }', ''],
  ]));

describe('the working folder', () =>
  itReads(world, [
    ['cd src && rm x', 'delete src/x'],
    ['(cd src; rm x); rm y', 'delete src/x, delete y'],
    ['cd src | cat; rm x', 'delete x'],
    ['pushd src; rm x; popd; rm y', 'delete src/x, delete y'],
    ['cd src; cd -; rm x', 'delete x'],
    ['cd src || exit 1; rm x', 'delete src/x'],
    ['cd missing; rm x', 'delete x'],
    ['cd "$(git rev-parse --show-toplevel)/src"; rm "$(pwd)/x"', 'delete src/x'],
    ['cd "$SOMEWHERE" && rm x', 'delete …/x'],
  ]));

describe('variables and expansions', () =>
  itReads(world, [
    ['d=src; rm "$d/x" ${d}2', 'delete src/x, delete src2'],
    ['d=src ls; rm "$d"', 'delete …'],
    ['rm a/$constructor b/$__proto__', 'delete a/…, delete b/…'],
    ['git --config-env=alias.z=constructor z; rm x', 'delete x'],
    ['f="a b"; rm $f "$f"', 'delete a, delete b, delete a b'],
    ['list=(a "b c"); rm "${list[@]}"', 'delete a, delete b c'],
    ['f=src/a.ts; rm "${f%.ts}.js" "${f##*/}" "${g:-b}"', 'delete src/a.js, delete a.ts, delete b'],
    ['rm {a,b}.txt c{1..2}', 'delete a.txt, delete b.txt, delete c1, delete c2'],
    ['rm src/*.ts "src/*.md"', 'delete src/app.ts, delete src/util.ts, delete src/*.md'],
    ['rm ~/x "~/y"', 'delete ../../../x, delete ~/y'],
    ['rm "src/$(date +%s)"', 'delete src/…'],
    ['rm `echo a`', 'delete a'],
  ]));

describe('control flow', () =>
  itReads(world, [
    ['for f in a b; do rm "$f"; done', 'delete a, delete b'],
    ['printf "a\\nb\\n" | while read -r f; do rm "$f"; done', 'delete a, delete b'],
    ['if [ -f README.md ]; then rm a; else rm b; fi', 'delete a'],
    ['if make; then rm a; else rm b; fi', 'delete a, delete b'],
    ['case $x in a) rm a;; *) rm b;; esac', 'delete a, delete b'],
    ['tidy() { rm "$1"; }; tidy a', 'delete a'],
    ["trap 'rm a' EXIT", 'delete a'],
  ]));

describe('wrappers and nested shells', () =>
  itReads(world, [
    ['sudo -u me env A=1 timeout -s KILL 5 nice -n 2 nohup /bin/rm x', 'delete x'],
    ['env -C src rm x', 'delete src/x'],
    ['command rm x; command -v rm y', 'delete x'],
    ['echo a b | xargs rm', 'delete a, delete b'],
    ['echo a | xargs -I{} cp {} {}.bak', 'copy a, replace a.bak'],
    [`bash -euo pipefail -c 'rm "$1"' sh x`, 'delete x'],
    ['eval "rm x"', 'delete x'],
    ['bash <<EOF\nrm x\nEOF', 'delete x'],
    ['echo "rm x" | sh', 'delete x'],
    ['echo "rm x" > go.sh && sh go.sh', 'replace go.sh, delete x'],
    ['bash -n <<EOF\nrm x\nEOF', ''],
  ]));

describe('a folder that the line has deleted', () =>
  itReads(world, [
    ['rm -r src && mv config src', 'delete src/**, delete config/**, replace src/**'],
    ['mv src x; cp -r config src', 'delete src/**, replace x/**, copy config/**, replace src/**'],
    ['rm -r src; mkdir src; mv config src', 'delete src/**, create src, delete config/**, replace src/config/**'],
    ['rm -r src; unpack; mv config src', 'delete src/**, delete config/**, replace src/config/**'],
    ['if ask; then rm -r src; fi; mv config src', 'delete src/**, delete config/**, replace src/config/**'],
    ['rm -r src; [ -d src ] && rm x', 'delete src/**'],
    ['grep -q a b && rm -r src; [ -d src ] && rm x', 'delete src/**, delete x'],
    ['rmdir src; [ -d src ] && rm x', 'delete src, delete x'],
  ]));
