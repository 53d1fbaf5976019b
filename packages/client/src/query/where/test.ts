import type { Path, Scale } from '../paths/path.js';

export const OPERATORS = [
  'equals',
  'not',
  'in',
  'notIn',
  'gt',
  'gte',
  'lt',
  'lte',
  'contains',
  'startsWith',
  'endsWith',
  'isNull',
] as const;

export type Operator = (typeof OPERATORS)[number];

export type Scalar = string | number | boolean | null;

/** One condition on a row's own values. A row meets it if any value at the path does, or with `isNegated`, if none does. */
export interface Test {
  readonly path: Path;
  readonly scale: Scale;
  /** `in` stands for `equals` too, and with `isNegated` for `not` and `notIn`. */
  readonly operator: Exclude<Operator, 'equals' | 'not' | 'notIn'>;
  readonly isNegated: boolean;
  /** Values of which any will do, or another path of the same row. */
  readonly against: readonly Scalar[] | Path;
}
