import { printable } from '../../support/text.ts';

/** JSON leaves some terminal controls raw. `printable` writes them as escapes, which JSON reads back. */
export const printableJson = (value: unknown, indent = 2): string => printable(JSON.stringify(value, null, indent));
