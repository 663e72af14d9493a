/** A hash of the source, filled in by the build. Undefined when a script runs the source unbuilt. */
declare const CTX_BUILD: string | undefined;
