// Arithmetic, as far as a script needs it to read its arguments: `$#`, `OPTIND` and numbers.
import { UNKNOWN } from '../core/unknown.ts';
import type { Scope } from './scope.ts';
import type { ArithmeticExpression } from './syntax.ts';

const OPERATORS: Record<string, (left: number, right: number) => number | boolean> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
  '==': (left, right) => left === right,
  '!=': (left, right) => left !== right,
};

const numberIn = (text: unknown): number => (/^-?(0|[1-9]\d*)$/.test(String(text)) ? Number(text) : Number.NaN);

/** NaN if the operator or an operand is not known. */
export function calculate(left: unknown, operator: string, right: unknown): number {
  const [first, second] = [numberIn(left), numberIn(right)];
  return Number.isNaN(first + second) ? Number.NaN : Number(OPERATORS[operator]?.(first, second));
}

/** NaN if it is not known. A variable that it assigns becomes unknown. */
export function evaluateArithmetic(expression: ArithmeticExpression | undefined, scope: Scope): number {
  const forget = (target: ArithmeticExpression): void => {
    if (target.type === 'ArithmeticWord') scope.set(target.value, UNKNOWN);
  };
  switch (expression?.type) {
    case 'ArithmeticWord': {
      const name = /^"?\$?\{?(#|OPTIND)\}?"?$/.exec(expression.value)?.[1];
      return numberIn(name ? scope.get(name) : expression.value);
    }
    case 'ArithmeticGroup':
      return evaluateArithmetic(expression.expression, scope);
    case 'ArithmeticUnary':
      if (/^(\+\+|--)$/.test(expression.operator)) forget(expression.operand);
      return Number.NaN;
    case 'ArithmeticBinary': {
      const { left, operator, right } = expression;
      if (operator.endsWith('=') && !(operator in OPERATORS)) forget(left);
      return calculate(evaluateArithmetic(left, scope), operator, evaluateArithmetic(right, scope));
    }
    default:
      return Number.NaN;
  }
}
