// Just enough of zsh's lexical rules to tell code from quoted text, comments and here-documents.

export interface Edit {
  start: number;
  end: number;
  text: string;
}

const NAME = String.raw`(?:[A-Za-z_]\w*|\d+|[@*])`;
/** Without braces, zsh still reads flags before a name, and a subscript and modifiers after it. */
const BARE_PARAMETER = new RegExp(String.raw`\$([=~^#]*${NAME})((?:\[[-\w$#,@*+]+\])?(?::[htreaAPlu])*)`, 'y');
const QUALIFIERS = /^\([^|()~]+\)$/;

/** Walks source, and collects the edits that turn its words into bash's spelling. */
export class Walker {
  at = 0;
  readonly edits: Edit[] = [];

  /** `readCommands` goes on to the `)` that ends a substitution, and past it. */
  constructor(
    readonly source: string,
    private readonly readCommands: () => void,
  ) {}

  get isAtEnd(): boolean {
    return this.at >= this.source.length;
  }

  /** The pattern must be sticky. */
  peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.source);
  }

  take(pattern: RegExp): RegExpExecArray | null {
    const match = this.peek(pattern);
    this.at += match?.[0].length ?? 0;
    return match;
  }

  replace(start: number, end: number, text: string): void {
    this.edits.push({ start, end, text });
  }

  /** Goes past the bracket that closes the one here. */
  skipBrackets(open: string, close: string): void {
    for (let depth = 0; !this.isAtEnd; ) {
      if (this.take(/\\.|'[^']*'|"(?:[^"\\]|\\.)*"/sy)) continue;
      const letter = this.source[this.at++];
      if (letter === open) depth++;
      else if (letter === close && --depth === 0) return;
    }
  }

  /** Reads one word, and returns it as it is typed. */
  word(): string {
    const start = this.at;
    while (!this.isAtEnd && !this.peek(/[\s;&|)]|[<>](?!\()/y)) {
      if (this.take(/[<>]\(/y)) this.readCommands();
      else if (this.at === start && this.take(/=\(/y)) {
        this.replace(start, start + 1, '<');
        this.readCommands();
      } else if (this.take(/"/y)) this.quoted();
      else if (this.peek(/\(/y)) {
        if (this.peek(/\(\)/y) && this.at > start) break;
        this.parentheses(this.source.slice(start, this.at));
      } else if (!this.take(/'[^']*'|\$'(?:[^'\\]|\\.)*'|[\w./-]+/sy)) this.step();
    }
    return this.source.slice(start, this.at);
  }

  /** Words up to a `)`, as in an array. */
  wordList(): void {
    while (!this.isAtEnd && !this.take(/\)/y)) if (!this.take(/\s+|#.*/y) && !this.word()) this.at++;
  }

  /** Up to the end of `[[ ... ]]`, where brackets and operators are not the shell's. */
  condition(): void {
    while (!this.isAtEnd && !this.take(/\s\]\]/y)) {
      if (this.take(/"/y)) this.quoted();
      else if (!this.take(/'[^']*'/y)) this.step();
    }
  }

  /** In a word they hold an array, alternatives or a glob's qualifiers. Bash's `@(...)` carries the last two. */
  private parentheses(before: string): void {
    const start = this.at;
    if (/^\w+\+?=$/.test(before)) {
      this.at++;
      this.wordList();
      return;
    }
    this.skipBrackets('(', ')');
    const qualifies = before && QUALIFIERS.test(this.source.slice(start, this.at)) && this.peek(/[\s;&|)]|$/y);
    this.replace(start, start + 1, qualifies ? '@(#q' : '@(');
  }

  private quoted(): void {
    while (!this.isAtEnd && !this.take(/"/y)) if (!this.take(/[^"\\$`]+/y)) this.step();
  }

  /** Goes past one expansion, escape or letter. */
  private step(): void {
    const start = this.at;
    const [whole, name = '', suffix] = this.take(BARE_PARAMETER) ?? [];
    if (whole) {
      if (suffix || /^[=~^#]|^\d\d/.test(name)) this.replace(start, this.at, `\${${whole.slice(1)}}`);
    } else if (this.take(/\$(?=\(\()/y)) this.skipBrackets('(', ')');
    else if (this.take(/\$(?=\{)/y)) this.skipBrackets('{', '}');
    else if (this.take(/\$\(/y)) this.readCommands();
    else this.take(/\\.|`(?:[^`\\]|\\.)*`|./sy);
  }
}
