// `test`, `[` and `[[`, as far as they can be decided now. So `[ -f .env ] || cp .env.example .env` overwrites nothing.

import { isKnown } from '../core/unknown.ts';
import { hasGlobSyntax } from '../support/patterns.ts';
import type { Call } from './call.ts';
import type { TestExpression, Word } from './syntax.ts';

/** Whether a command succeeds. Undefined if that is only known when it runs. */
export type Status = boolean | undefined;

export const negated = (status: Status): Status => (status === undefined ? undefined : !status);

/** Only plain text is compared, since in `[[` the right side may be a pattern. */
function comparison([left = '', operator = '', right = '']: readonly string[]): Status {
  if (!['=', '==', '!='].includes(operator) || hasGlobSyntax(right)) return undefined;
  return (left === right) === (operator !== '!=');
}

export function testStatus(args: readonly string[], shell: Call): Status {
  if (args[0] === '!') return negated(testStatus(args.slice(1), shell));
  if (!args.every(isKnown)) return undefined;
  if (args.length === 3) return comparison(args);
  if (args.length !== 2) return undefined;
  const [operator = '', operand = ''] = args;
  if (operator === '-z' || operator === '-n') return (operand === '') === (operator === '-z');
  if (!['-e', '-f', '-d'].includes(operator)) return undefined;
  const exists = shell.files.exists(shell.path(operand));
  return exists && operator !== '-e' ? shell.isFolder(operand) === (operator === '-d') : exists;
}

export function expressionStatus(expression: TestExpression, shell: Call, expand: (word: Word) => string): Status {
  const statusOf = (inner: TestExpression): Status => expressionStatus(inner, shell, expand);
  switch (expression.type) {
    case 'TestUnary':
      return testStatus([expression.operator, expand(expression.operand)], shell);
    case 'TestBinary':
      return testStatus([expand(expression.left), expression.operator, expand(expression.right)], shell);
    case 'TestNot':
      return expression.negations.length % 2 ? negated(statusOf(expression.operand)) : statusOf(expression.operand);
    case 'TestGroup':
      return statusOf(expression.expression);
    case 'TestLogical': {
      const statuses = expression.operands.map(statusOf);
      const decisive = expression.operator === '||';
      if (statuses.includes(decisive)) return decisive;
      return statuses.includes(undefined) ? undefined : !decisive;
    }
  }
}
