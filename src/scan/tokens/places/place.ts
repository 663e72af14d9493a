/** Where a program keeps a secret. */
export interface SecretPlace {
  label: string;
  /** The place counts in a file with such a path. */
  file?: RegExp;
  /** It also counts in any text that holds one of these words, near the `sign` if there is one. */
  keywords?: string;
  sign?: RegExp;
  /** Its one group that takes part is the secret. */
  pattern: RegExp;
  /** Without it, the pattern alone decides. `around` is the text close by. */
  isSecret?(value: string, around: string): boolean;
  /** A path and a text. `<…>` is the secret: a run as in the vendors' shapes, or `<password>`. */
  examples: [path: string, text: string][];
}
