// Files whose content another private context's repo had first.
import { type Arrival, committedBlobs, compareTimes, storedAt, uncommittedBlobs } from '../../git/blob-history.ts';
import { BlobReader } from '../../git/blobs.ts';
import { type Checkout, checkoutAt } from '../../git/checkout.ts';
import { AS_STORED } from '../../git/history.ts';
import { Repository } from '../../git/repository.ts';
import { contextNamed, isShared, mayRead } from '../../registry/lookup.ts';
import type { Registry, Repo } from '../../registry/types.ts';
import { hasAddress } from '../../scan/addresses.ts';
import { attempt } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';
import { isUnderDomain } from '../../support/hosts.ts';
import { memoize } from '../../support/memo.ts';
import { isCommonPath, isCommonText, MIN_COPY_BYTES } from './common-property.ts';

export interface Holding extends Arrival {
  repo: Repo;
}

export interface Copy {
  here: Arrival;
  original: Holding;
}

export class Copies {
  /** Each history is read once, however many repos are audited. */
  private readonly blobsOf = memoize((repo: Repo) => attempt(() => committedBlobs(this.gitOf(repo))));
  private readonly repos: readonly Repo[];

  constructor(
    private readonly host: Host,
    private readonly registry: Registry,
    repos: readonly Repo[],
  ) {
    this.repos = repos.filter(({ path }) => checkoutAt(path));
  }

  in(repo: Repo): Copy[] {
    const others = this.repos.filter((other) => other !== repo);
    const isForeign = ({ context }: Repo): boolean => !mayRead(this.registry, repo.context, context);
    if (!others.some(isForeign)) return [];
    const own = new Map([...uncommittedBlobs(this.gitOf(repo)), ...(this.blobsOf(repo) ?? [])]);
    const suspects = new Set<string>();
    for (const other of others.filter(isForeign))
      for (const id of this.blobsOf(other)?.keys() ?? []) if (own.has(id)) suspects.add(id);

    const copies = [...suspects].flatMap((id) => {
      const here = own.get(id) as Arrival;
      const holdings = others.flatMap((other) => {
        const arrival = this.blobsOf(other)?.get(id);
        return arrival ? { ...arrival, repo: other } : [];
      });
      const all = [{ ...here, repo }, ...holdings];
      const original = all.some(({ path }) => isCommonPath(path)) ? undefined : this.firstOf(id, all, isForeign);
      return original && isForeign(original.repo) ? { id, here, original } : [];
    });
    const readerOf = memoize((source: Repo) => {
      const ids = copies.filter(({ original }) => original.repo === source).map(({ id }) => id);
      return new BlobReader(this.gitOf(source), ids, AS_STORED);
    });
    const marked = this.markedAsOthers(
      repo,
      copies.map(({ here }) => here.path),
    );
    return copies.filter(({ id, here, original }) => {
      const reader = readerOf(original.repo);
      return reader.sizeOf(id) >= MIN_COPY_BYTES && !marked.has(here.path) && !isCommonText(reader.read(id).text);
    });
  }

  /** Undefined if the content came to all of the first from somewhere else. */
  private firstOf(id: string, holdings: Holding[], isForeign: (repo: Repo) => boolean): Holding | undefined {
    const [earliest] = holdings.sort(compareTimes) as [Holding];
    const tied = holdings.filter((each) => compareTimes(each, earliest) === 0);
    const stored = tied.map(({ repo }) => storedAt(checkoutAt(repo.path) as Checkout, id));
    const isOneCommit = tied.length > 1 && tied.every(({ commit }) => commit === earliest.commit);
    // Repos with one history got it from its author's context, or else from a template or a public project.
    if (isOneCommit) {
      const authors = tied.filter(({ repo, author = '' }) => this.isInsider(repo, author));
      return authors.find(({ repo }) => !isForeign(repo)) ?? authors[0];
    }
    if (stored.every((time) => time !== undefined)) return tied[stored.indexOf(Math.min(...stored))];
    return tied.find(({ repo }) => isForeign(repo) && !isShared(this.registry, repo.context)) ?? earliest;
  }

  private isInsider({ identity, context }: Repo, address: string): boolean {
    const host = address.slice(address.lastIndexOf('@') + 1).toLowerCase();
    const domains = contextNamed(this.registry, context)?.domains ?? [];
    return hasAddress(identity, address) || domains.some((domain) => isUnderDomain(host, domain));
  }

  /** The paths that .gitattributes calls vendored or generated. */
  private markedAsOthers(repo: Repo, paths: readonly string[]): Set<string> {
    const args = ['check-attr', '--stdin', '-z', 'linguist-vendored', 'linguist-generated'];
    const output = paths.length ? this.gitOf(repo).run(args, { input: paths.join('\0') }) : '';
    const records = [...(output ?? '').matchAll(/([^\0]*)\0[^\0]*\0([^\0]*)\0/g)];
    return new Set(records.flatMap(([, path = '', value]) => (value === 'set' || value === 'true' ? path : [])));
  }

  private gitOf({ path }: Repo): Repository {
    return new Repository(this.host, { cwd: path });
  }
}
