import leven from 'leven';

/** The candidate that `typed` is closest to, if any is within `maxDistance` edits. */
export function nearest(typed: string, candidates: readonly string[], maxDistance = Infinity): string | undefined {
  return candidates
    .map((candidate) => ({ candidate, distance: leven(typed.toLowerCase(), candidate.toLowerCase()) }))
    .filter(({ distance }) => distance <= maxDistance)
    .sort((a, b) => a.distance - b.distance)[0]?.candidate;
}
