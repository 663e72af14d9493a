import type { Commit, Person } from '../../git/history.ts';
import type { Registry, Repo } from '../../registry/types.ts';
import { contextWithAddress, hasAddress, isUsersWrongAddress } from '../../scan/addresses.ts';
import { memoize } from '../../support/memo.ts';
import { plural } from '../../support/text.ts';
import type { Sighting } from './baseline.ts';
import { type LeakFinding, type Location, remedyFor } from './findings.ts';

/** Counts the commits that the user made in a repo under an address that is not the repo's. Colleagues' commits pass. */
export class WrongIdentities {
  private readonly groups = new Map<string, { email: string; count: number; location: Location }>();

  private readonly ownerOf = memoize((email: string) => contextWithAddress(this.registry, email));

  constructor(
    private readonly registry: Registry,
    private readonly repo: Repo,
    /** By an export, everybody's commits count. */
    private readonly isForTeam = false,
  ) {}

  /** A forge signs merges, web edits and its bots' commits with a private address of its own. */
  private isWrong(person: Person): boolean {
    const { identity } = this.repo;
    if (!this.isForTeam) return isUsersWrongAddress(this.registry, this.repo, person);
    return identity !== undefined && !hasAddress(identity, person.email) && !person.email.includes('noreply');
  }

  add({ id, author, committer }: Commit, pushed: boolean): void {
    const wrong = [author, committer].filter((person) => this.isWrong(person));
    for (const email of new Set(wrong.map((person) => person.email))) {
      const key = `${pushed} ${email}`;
      const group = this.groups.get(key) ?? { email, count: 0, location: { where: 'identity', commit: id, pushed } };
      group.count++;
      this.groups.set(key, group);
    }
  }

  /** One for each address, at its first commit. Pushed and unpushed commits count apart. */
  findings(): Array<[LeakFinding, Sighting]> {
    return Array.from(this.groups.values(), ({ email, count, location }) => [
      {
        kind: 'identity',
        label: 'a wrong identity',
        detail: `${email} in ${plural(count, 'commit')}`,
        context: this.ownerOf(email),
        ...location,
        remedy: remedyFor('identity', location),
      },
      { text: email.toLowerCase() },
    ]);
  }
}
