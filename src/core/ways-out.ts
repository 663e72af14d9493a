// What a denial offers the user: a target to allow for a while, and a change of the registry for good.

/** What a denial is about. `ctx allow --similar` opens one rule on one such target. */
export interface GrantTarget {
  kind:
    | 'path'
    | 'repo'
    | 'branch'
    | 'remote'
    | 'host'
    | 'system'
    | 'deploy target'
    | 'Compose project'
    | 'database of'
    | 'name'
    | 'command';
  name: string;
  /** The repo, folder or platform in which the name holds. */
  within?: string;
  /** Where one rule stops deeds of different weight: "reading", "sending". */
  deed?: string;
}

export const describeTarget = ({ kind, name, within, deed }: GrantTarget): string =>
  [deed, kind !== 'path' && `the ${kind}`, name, within && `in ${within}`].filter(Boolean).join(' ');

/** A change of the registry that lets a denied call pass. */
export interface Remedy {
  /** The arguments of `ctx add`. */
  add: string[];
  /** When it is right, which is also all that it opens. It follows "if". */
  condition: string;
}
