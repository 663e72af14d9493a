// The names that code gives to library functions, so that `run` after `from subprocess import run` is known.
const STATEMENTS = [
  /\bfrom +(?<module>[\w.]+) +import +\(?(?<names>[\w ,]{1,500})/g,
  /\bimport +(?:\w+, *)?\{(?<names>[\w\s,]{1,500})\} *from *['"](?<module>[\w:/]+)['"]/g,
  /\{(?<names>[\w\s,:]{1,500})\} *= *(?:require|await import)\(['"](?<module>[\w:/]+)['"]\)/g,
  /(?:^|[\n;]) *import +(?<names>[\w., ]{1,200} as \w+)/g,
];

export const moduleName = (specifier: string): string => specifier.replace(/^node:|\/promises$/g, '');

/** Pairs each local name with its dotted one. */
export function* importsIn(code: string): Generator<[local: string, full: string]> {
  for (const statement of STATEMENTS) {
    for (const { groups: { module, names = '' } = {} } of code.matchAll(statement)) {
      for (const each of names.split(',')) {
        const [name = '', local = name] = each.trim().split(/ +as +| *: */);
        yield [local, module ? `${moduleName(module)}.${name}` : name];
      }
    }
  }
}
