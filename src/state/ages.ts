/**
 * The age of each of these times, the newest first, as the sum of the gaps between them. A longer gap than `longestGap`
 * may be a wrong clock's, and counts as none. So what was stored, or is judged, under a wrong clock stays.
 */
export function agesOf(times: readonly number[], longestGap: number): number[] {
  let [age, later] = [0, Date.now()];
  return times.map((time) => {
    if (Math.abs(later - time) <= longestGap) age += later - time;
    later = time;
    return age;
  });
}
