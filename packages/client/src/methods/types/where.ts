import type { Operator } from '../../query/where/test.js';
import type { End, EndOf, FaultsOf, NamesOf, OpenEnd, Unless } from './path-end.js';
import type { Refused } from './refused.js';
import type { SchemaShape } from './schema.js';
import type { Trait } from './traits.js';

type Scalar = string | number | boolean;
type Equality = 'equals' | 'not' | 'in' | 'notIn' | 'isNull';
type Order = 'gt' | 'gte' | 'lt' | 'lte';

type OperatorsOf<Scale> = Scale extends 'boolean' | 'id'
  ? Equality
  : Scale extends 'number' | 'date' | 'instant'
    ? Equality | Order
    : Operator;

interface ScaleWords {
  text: 'text';
  address: 'an IP address';
  number: 'a number';
  date: 'a calendar day';
  instant: 'an instant';
  boolean: 'true or false';
  id: 'an id';
}

type Worded<E extends End> = E['scale'] extends keyof ScaleWords ? ScaleWords[E['scale']] : 'a value';

/** A value that the one at a path can equal. */
type Equal<E extends End> = E['scale'] extends 'json'
  ? Scalar
  : unknown extends E['value']
    ? Scalar | Date
    : E['scale'] extends 'instant'
      ? string | Date
      : E['scale'] extends 'number'
        ? [Extract<E['value'], number>] extends [never]
          ? number | `${number}`
          : NonNullable<E['value']>
        : NonNullable<E['value']>;

/** A bound need not be one of a field's choices. */
type Widened<V> = V extends number ? number : V extends `${number}` ? V : V extends string ? string : V;

type OperandOf<E extends End, Op> = Op extends 'isNull'
  ? boolean
  : Op extends 'in' | 'notIn'
    ? readonly (Equal<E> | null)[]
    : Op extends Equality
      ? Equal<E> | null
      : Op extends Order
        ? Widened<Equal<E>>
        : string;

type TestOf<E, Other> = E extends End
  ?
      | OperandOf<E, 'equals'>
      | Other
      | { [Op in OperatorsOf<E['scale']>]?: OperandOf<E, Op> | (Op extends 'isNull' ? never : Other) }
  : never;

type Further<S extends SchemaShape, T> =
  | `${NamesOf<S, T>}.${string}`
  | `$${'root' | 'path'}${string}`
  | (Trait<S, 'customRelation'> & string)
  | `cf_${string}`;

/**
 * The `WHERE` of a declared type. That cannot list every path, so it checks only the first name of a dotted one, and
 * leaves the rest to run time.
 */
export type WhereOf<S extends SchemaShape, T, Other = { path: NamesOf<S, T> | Further<S, T> }> = {
  [Name in NamesOf<S, T>]?: TestOf<EndOf<S, T, Name>, Other>;
} & { [P in Further<S, T>]: TestOf<OpenEnd, Other> };

/** The caller's `WHERE`, with each wrong part's type replaced by a `Refused`. */
export type CheckedWhere<S extends SchemaShape, T, W> = W extends readonly unknown[]
  ? Refused<WhereAdvice>
  : string extends keyof W
    ? Refused<'these paths are not known until run time: give the conditions the type ConditionsOf<T>'>
    : `id.${string}` extends keyof W
      ? WhereOf<S, T>
      : {
          [P in keyof W]: P extends 'OR' | 'AND' | 'NOT'
            ? Refused<`WHERE takes only paths: put ${P} beside WHERE, with a WHERE in each of its conditions`>
            : CheckedTest<S, T, P & string, EndOf<S, T, P>, W[P]>;
        };

export type WhereAdvice = 'WHERE takes paths with their tests, as in WHERE: { id: { gt: 48 } }';

type CheckedTest<S extends SchemaShape, T, P extends string, E, V> = [E] extends [End]
  ? V extends Scalar | Date | null | undefined | readonly unknown[] | { path: unknown }
    ? CheckedOperand<S, T, P, E, 'equals', V>
    : [keyof V] extends [never]
      ? Refused<`an empty object tests nothing; ${P} takes`, OperatorsOf<E['scale']>>
      : {
          [Op in keyof V]: Op extends OperatorsOf<E['scale']>
            ? CheckedOperand<S, T, P, E, Op, V[Op]>
            : Op extends Operator
              ? Refused<`${Op} does not fit ${P}, which is ${Worded<E>}; it takes`, OperatorsOf<E['scale']>>
              : Refused<`${Op & string} is not an operator; ${P} takes`, OperatorsOf<E['scale']>>;
        }
  : FaultsOf<E>;

type CheckedOperand<S extends SchemaShape, T, P extends string, E extends End, Op, V> = V extends undefined
  ? Refused<`undefined would drop the test of ${P}: give a value, or leave the key out`>
  : Op extends 'isNull'
    ? boolean
    : V extends { path: infer Other }
      ? { path: Unless<Mismatch<P, E, Other & string, EndOf<S, T, Other>>, Other> }
      : Op extends 'in' | 'notIn'
        ? V extends readonly unknown[]
          ? OperandOf<E, Op>
          : Refused<`${Op} takes a list: give one, or use equals or not`>
        : V extends readonly unknown[]
          ? Refused<`for any of several values use ${P}: { in: [a, b] }`>
          : CheckedValue<P, E, Op, V>;

type CheckedValue<P extends string, E extends End, Op, V> = [E['scale'], V] extends [
  'instant',
  `${number}-${number}-${number}`,
]
  ? Refused<`${P} is an instant: for a day, use the path ${P}.day`>
  : [E['scale'], IsName<V>] extends ['id', true]
    ? Refused<`${P} is an id: give one, or use a path such as ${P}.name`>
    : V extends OperandOf<E, Op>
      ? OperandOf<E, Op>
      : V extends null
        ? Refused<'null is neither more nor less than any value: for unset values, use isNull'>
        : Refused<`${P} is ${Worded<E>}; give`, OperandOf<E, Op>>;

/** Whether a value is text that cannot be a UUID. */
type IsName<V> = string extends V
  ? false
  : V extends `${string}-${string}-${string}-${string}-${string}` | number | null
    ? false
    : true;

/** Two paths that could never be equal are a slip. */
type Mismatch<P extends string, E extends End, Other extends string, Far> = Far extends End
  ? [Extract<E['scale'] | Far['scale'], 'any' | 'json'>] extends [never]
    ? E['scale'] extends Far['scale']
      ? never
      : E['scale'] | Far['scale'] extends 'id' | 'number'
        ? never
        : Refused<`${P} is ${Worded<E>}, and ${Other} is ${Worded<Far>}: compare two paths of one kind`>
    : never
  : Far;
