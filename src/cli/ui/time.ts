// The log holds UTC. People read local time.

const local = (time: string | number | Date): string => {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString();
};

/** `2026-03-01` */
export const localDay = (time: string | number | Date): string => local(time).slice(0, 10);

/** `2026-03-01 14:05` */
export const localTime = (time: string | number | Date): string => local(time).slice(0, 16).replace('T', ' ');
