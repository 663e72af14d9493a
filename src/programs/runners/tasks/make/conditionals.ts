// `ifeq`, `ifdef` and the like.
import { isKnown } from '../../../../core/unknown.ts';
import { negated, type Status } from '../../../../shell/conditions.ts';
import { splitArguments, type Variables } from './variables.ts';

interface Conditional {
  isTaken: Status;
  /** Whether an earlier arm was. */
  wasTaken: Status;
}

export class Conditionals {
  private readonly open: Conditional[] = [];

  constructor(private readonly variables: Variables) {}

  /** Whether make reads the lines here. Undefined if ctx cannot tell. */
  isActive(): Status {
    if (this.open.some(({ isTaken }) => isTaken === false)) return false;
    return this.open.every(({ isTaken }) => isTaken) || undefined;
  }

  private holds(condition: string): Status {
    const [, word = '', rest = ''] = /^(ifn?(?:eq|def))\s*(.*)$/s.exec(condition.trim()) ?? [];
    if (!word) return true;
    const { variables } = this;
    const quoted = /^(["'])(.*?)\1\s+(["'])(.*)\3$/s.exec(rest);
    const sides = quoted ? [quoted[2] ?? '', quoted[4] ?? ''] : splitArguments(rest.slice(1, rest.lastIndexOf(')')));
    const [left = '', right = ''] = word.endsWith('def')
      ? [variables.find(variables.expand(rest))?.value ?? variables.get(variables.expand(rest)) ?? '']
      : sides.map((side) => variables.expand(side.trim()));
    const isEqual = isKnown(left + right) ? left === right : undefined;
    return word === 'ifeq' || word === 'ifndef' ? isEqual : negated(isEqual);
  }

  /** False if the line is no part of a conditional. */
  read(line: string): boolean {
    const word = /^(ifn?eq|ifn?def|else|endif)(?=[\s(]|$)/.exec(line)?.[0];
    if (!word) return false;
    const before = word.startsWith('if') ? undefined : this.open.pop();
    if (word === 'endif') return true;
    const wasTaken = before ? before.wasTaken : false;
    const isReached = wasTaken !== true && this.isActive() !== false;
    const holds = isReached && this.holds(word === 'else' ? line.slice(4) : line);
    const isTaken = holds && wasTaken === undefined ? undefined : holds;
    this.open.push({ isTaken, wasTaken: holds === false ? wasTaken : holds });
    return true;
  }
}
