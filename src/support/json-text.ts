// Edits a JSON text so that removing what was added gives back the same bytes. jsonc-parser's own `modify` would
// reformat the neighbouring lines.
import * as jsonc from 'jsonc-parser';
import { CtxError } from './errors.ts';
import { readText } from './files.ts';

type Keys = jsonc.JSONPath;

const endOf = (node: jsonc.Node): number => node.offset + node.length;
/** A space in place of a byte-order mark keeps every offset. */
const parsable = (text: string): string => text.replace(/^\uFEFF/, ' ');

/** One value of a settings file, as far as the file can be read. */
export const settingAt = (file: string, keys: Keys): unknown => new JsonText(readText(file) ?? '').valueAt(keys);

export class JsonText {
  constructor(public text: string) {}

  /** What is wrong with the syntax, if anything. */
  syntaxError(allowComments: boolean): string | undefined {
    const errors: jsonc.ParseError[] = [];
    jsonc.parse(parsable(this.text), errors, { disallowComments: !allowComments });
    const [first] = errors;
    return (
      first &&
      `${jsonc.printParseErrorCode(first.error)} on line ${this.text.slice(0, first.offset).split('\n').length}`
    );
  }

  valueAt(keys: Keys): unknown {
    const node = this.nodeAt(keys);
    return node && jsonc.parse(this.text.slice(node.offset, endOf(node)));
  }

  /** What stands between the brackets of a list or object without members. Undefined for anything else. */
  interiorIfEmpty(keys: Keys): string | undefined {
    const node = this.nodeAt(keys);
    return node?.children?.length === 0 ? this.text.slice(node.offset + 1, endOf(node) - 1) : undefined;
  }

  setInterior(keys: Keys, interior: string): void {
    const node = this.existing(keys);
    this.splice(node.offset + 1, endOf(node) - 1, interior);
  }

  /** Adds a last member to a list or, with a `key`, to an object. */
  append(keys: Keys, value: unknown, key?: string): void {
    const parent = this.existing(keys);
    const type = key === undefined ? 'array' : 'object';
    if (parent.type !== type) throw new CtxError(`${keys.join('.') || 'the top level'} is not an ${type}`);
    const last = parent.children?.at(-1);
    const close = endOf(parent) - 1;
    const at = this.text.slice(0, close).trimEnd().length;
    const outer = this.indentAt(parent.offset);
    const isOneLine = !this.text.slice(parent.offset, close).includes('\n');
    const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
    if (last && isOneLine) {
      this.splice(at, at, ` ${label}${JSON.stringify(value)}`);
    } else {
      const indent = last ? this.indentAt(last.offset) : outer + this.indentUnit();
      const closing = isOneLine ? this.lineEnd() + outer : '';
      this.splice(at, at, this.lineEnd() + indent + label + this.format(value, indent) + closing);
    }
    if (last) this.splice(endOf(last), endOf(last), ',');
  }

  replace(keys: Keys, value: unknown): void {
    const node = this.existing(keys);
    const isOneLine = !this.text.slice(node.offset, endOf(node)).includes('\n');
    const text = isOneLine ? JSON.stringify(value) : this.format(value, this.indentAt(node.offset));
    this.splice(node.offset, endOf(node), text);
  }

  /** Removes a member with the white space before it and one comma. */
  remove(keys: Keys): void {
    const node = this.existing(keys);
    const member = node.parent?.type === 'property' ? node.parent : node;
    const siblings = member.parent?.children ?? [];
    const index = siblings.indexOf(member);
    const previous = siblings[index - 1];
    if (index < siblings.length - 1) this.removeCommaAfter(member);
    const start = this.text.slice(0, member.offset).trimEnd().length;
    // Whatever follows on the line must not end up inside a `//` comment on the line before.
    const keepsItsLine =
      /\/\/[^\n"]*$/.test(this.text.slice(0, start)) && !/^[ \t]*\r?\n/.test(this.text.slice(endOf(member)));
    this.splice(keepsItsLine ? member.offset : start, endOf(member), '');
    if (previous && index === siblings.length - 1) this.removeCommaAfter(previous);
  }

  private removeCommaAfter(node: jsonc.Node): void {
    const scanner = jsonc.createScanner(this.text, true);
    scanner.setPosition(endOf(node));
    scanner.scan();
    this.splice(scanner.getTokenOffset(), scanner.getPosition(), '');
  }

  /** Of two equal keys the last one counts, as it does for the clients. */
  private nodeAt(keys: Keys): jsonc.Node | undefined {
    const child = (node: jsonc.Node | undefined, key: jsonc.Segment): jsonc.Node | undefined =>
      typeof key === 'number'
        ? node?.children?.[key]
        : node?.children?.findLast((each) => each.type === 'property' && each.children?.[0]?.value === key)
            ?.children?.[1];
    return keys.reduce(child, jsonc.parseTree(parsable(this.text)));
  }

  private existing(keys: Keys): jsonc.Node {
    const node = this.nodeAt(keys);
    if (!node) throw new CtxError(`${keys.join('.')} is missing`);
    return node;
  }

  private splice(from: number, to: number, text: string): void {
    this.text = this.text.slice(0, from) + text + this.text.slice(to);
  }

  private format(value: unknown, indent: string): string {
    return JSON.stringify(value, null, this.indentUnit()).replaceAll('\n', this.lineEnd() + indent);
  }

  private indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
  }

  private indentUnit(): string {
    return /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? '  ';
  }

  private lineEnd(): string {
    return this.text.includes('\r\n') ? '\r\n' : '\n';
  }
}
