import { SECRET_MASK } from '../../scan/scanner.ts';
import { readText, statOf } from '../../support/files.ts';
import type { BaseFacts } from '../base-facts.ts';
import type { ZoneFacts } from '../zones/facts.ts';

export interface DisciplineFacts extends ZoneFacts {
  disciplines: DisciplineAnswers;
}

interface DisciplineAnswers {
  /** Whether a file has content that this session has neither read nor written in an earlier call. */
  isUnseen(file: string): boolean;
  /** Whether a model that read the file saw this mask of ctx's where the file has none. */
  isMaskedWhenRead(file: string, mask: string): boolean;
}

export function createDisciplineFacts({ actor, scanner, work }: BaseFacts): DisciplineAnswers {
  return {
    isUnseen(file) {
      const stat = statOf(file);
      return stat?.isFile() === true && stat.size > 0 && work()?.hasSeen(file) === false;
    },
    isMaskedWhenRead(file, mask) {
      const text = readText(file) ?? '';
      if (text.includes(mask)) return false;
      return mask === SECRET_MASK
        ? scanner().maskSecrets(text) !== text
        : scanner().namesIn(text, actor.scope).length > 0;
    },
  };
}
