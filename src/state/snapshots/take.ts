import { isRealLoss, type Salvage } from '../../core/effects/loss.ts';
import { CtxError, errorCode } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';
import { MEGABYTE } from '../../support/units.ts';
import { applyRetention, type SnapshotLimits } from './retention.ts';
import { requiredFiles, saveSnapshot } from './save.ts';
import type { SnapshotOrigin } from './store.ts';

const CAUSES: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'a file is larger than the system lets ctx write',
};

/** Returns the snapshot's id, or undefined if nothing had to be saved. Throws if it fails. A dry run only tries the limits. */
export function takeSnapshot(
  host: Host,
  limits: SnapshotLimits,
  salvage: Salvage[],
  origin: SnapshotOrigin,
): string | undefined {
  const request = { salvage, origin, maxBytes: limits.maxMegabytes * MEGABYTE };
  if (host.dryRun) {
    requiredFiles(request);
    return undefined;
  }
  try {
    const saved = saveSnapshot(host, request);
    if (saved) applyRetention(host, limits, saved.newBytes);
    return saved?.id;
  } catch (error) {
    if (!salvage.some(isRealLoss)) return undefined;
    const cause = CAUSES[errorCode(error) ?? ''];
    throw cause ? new CtxError(cause) : error;
  }
}
