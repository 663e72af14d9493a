// Programs that format, partition or erase a disk.
import { isKnown } from '../../core/unknown.ts';
import type { Call, Programs } from '../../shell/call.ts';
import { entryOf } from '../../support/files.ts';

/** For each program, what its arguments look like when it writes. Any other writes unless it is only asked. */
const WRITES: Record<string, RegExp> = {
  wipefs: /(^| )(-[a-z]*[ao]\w*|--all|--offset)\b/,
  parted: /\b(mklabel|mktable|mkpart|rm|resizepart)\b/,
  sgdisk: /(^| )(-[ZzondNgl]|--(zap|clear|new|delete|largest-new|load-backup))/,
  badblocks: /(^| )-[a-z]*w/,
  cryptsetup: /\b(luksFormat|luksErase|erase|reencrypt)\b/,
  nvme: /^(format|sanitize|delete-ns|write)/,
  hdparm: /--security-erase|--trim-sector|--write-sector/,
  diskutil: /^(erase|secureErase|zeroDisk|randomDisk|reformat|partitionDisk|apfs (delete|erase))/i,
  zpool: /^(create|destroy|labelclear)\b/,
  zfs: /^(destroy|rollback)\b/,
};
const ONLY_ASKS = /(^| )(--(help|version|no-act|dry-run|pretend|list\S*|dump|json|test)|-[hV])( |$)/;
/** Short options that list or rehearse, where they mean that. */
const REHEARSES: Record<string, RegExp> = {
  fdisk: /(^| )-[a-z]*[lx]/,
  gdisk: /(^| )-l/,
  sfdisk: /(^| )-[ldJFsgn]/,
  sgdisk: /(^| )-P/,
  wipefs: /(^| )-[a-z]*n/,
  mke2fs: /(^| )-n( |$)/,
  zfs: /(^| )-[a-z]*n/,
  zpool: /(^| )-n/,
  lvremove: /(^| )-t/,
};
/** These name a volume or pool, not a file. */
const VOLUME_MANAGER = /^(diskutil|zpool|zfs|lvremove|vgremove)$/;

function readDiskTool(call: Call): void {
  const name = call.name.replace(/^mkfs\.ext\d$/, 'mke2fs');
  const line = call.args.join(' ');
  const operands = call.args.filter((arg) => !arg.startsWith('-'));
  if (operands.length === 0 || ONLY_ASKS.test(line) || REHEARSES[name]?.test(line)) return;
  if (WRITES[name]?.test(line) === false) return;
  const isImage = (word: string): boolean => entryOf(call.path(word))?.isFile() || call.files.wrote(call.path(word));
  const image = operands.some((word) => word.startsWith('/dev/')) ? undefined : operands.findLast(isImage);
  if (image !== undefined && isKnown(image)) call.write(image, 'replace');
  else if (VOLUME_MANAGER.test(name) || operands.some((word) => !isKnown(word) || call.path(word).startsWith('/dev/')))
    call.emit({ kind: 'wipe', of: 'disk', summary: 'erase or repartition a disk' });
}

export const diskPrograms: Programs = {
  'mkfs mke2fs mkswap mkdosfs newfs wipefs blkdiscard badblocks cryptsetup nvme hdparm diskutil': readDiskTool,
  'fdisk sfdisk cfdisk gdisk sgdisk parted pvcreate pvremove lvremove vgremove zpool zfs': readDiskTool,
};
