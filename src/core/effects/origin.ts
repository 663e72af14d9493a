/** The place in a stored file that an effect comes from. An effect of the typed line has none. */
export interface Origin {
  file: string;
  line: number;
  /** False if a condition that ctx cannot decide stands before it. */
  isCertain: boolean;
  /** Whether this session wrote or changed the line. It then counts as typed. */
  isAgents(): boolean;
  /** Whether the repo's history has the line as it is. This starts git. */
  isCommitted(): boolean;
  /** For a read: the script keeps the content from its own output. */
  isKeptInside?: boolean;
}

/** Undefined for what the agent typed, on the command line or into a file. */
export const storedOrigin = ({ origin }: { origin?: Origin }): Origin | undefined =>
  origin && !origin.isAgents() ? origin : undefined;
