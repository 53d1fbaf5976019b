import type { PartOf, RelationsOf, SchemaShape } from './schema.js';
import type { WhereOf } from './where.js';

/** Whatever `filters` can hold for an object type: the server's filters, conditions on relations, `WHERE`, `OR`, `AND` and `NOT`. */
export type ConditionsOf<S extends SchemaShape, T> = Omit<PartOf<S, T, 'filters'>, keyof RelationsOf<S, T>> &
  Joins<S, T>;

export type Joins<S extends SchemaShape, T> = {
  [K in keyof RelationsOf<S, T> | 'OR' | 'AND' | 'NOT' | 'WHERE']?: K extends 'OR' | 'AND'
    ? readonly ConditionsOf<S, T>[]
    : K extends keyof RelationsOf<S, T>
      ? OnRelation<S, RelationsOf<S, T>[K]> | PartOf<S, T, 'filters'>[K & keyof PartOf<S, T, 'filters'>]
      : K extends 'WHERE'
        ? WhereOf<S, T>
        : ConditionsOf<S, T>;
};

type OnRelation<S extends SchemaShape, Relation> = Relation extends { one: infer Far }
  ? ConditionsOf<S, Far>
  : Relation extends { many: infer Far }
    ? { some?: ConditionsOf<S, Far>; none?: ConditionsOf<S, Far> }
    : Relation extends { oneOf: infer Labels extends string }
      ? ByType<S, Labels>
      : Relation extends { someOf: infer Labels extends string }
        ? ByType<S, Labels> & { some?: ByType<S, Labels>; none?: ByType<S, Labels> }
        : never;

type ByType<S extends SchemaShape, Labels extends string> = { [Label in Labels]?: ConditionsOf<S, Label> };
