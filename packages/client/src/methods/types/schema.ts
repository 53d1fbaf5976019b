import type { Trait } from './traits.js';

/** What a generated module tells the client's types about one object type. */
export interface TypeShape<Row = object> {
  object: Row;
  /** The row with the fields that are sent only on request, on a product that has such. */
  selectable?: object;
  brief: object;
  filters: object;
  /** The compile error for each key that NetBox would answer wrongly. */
  refused: object;
  /** The sortable fields. */
  ordering: string;
  /** The reads below one object, such as `'trace'`; `never` when there are none. */
  actions: string;
}

/** What a generated module tells the client's types about one server. It may have `traits` too. */
export interface SchemaShape {
  /** A {@link TypeShape} by label. */
  types: object;
  /** The label for each endpoint spelling. */
  aliases: object;
}

/** A label, or an endpoint spelling. */
export type TypeName<S extends SchemaShape> = (keyof S['types'] | keyof S['aliases']) & string;

/** The keys of a type. The checker works out a bare `keyof` anew each time, but keeps a conditional type's result. */
export type KeysOf<Whole> = [Whole] extends [unknown] ? keyof Whole : never;

export type LabelOf<S extends SchemaShape, T> = T extends KeysOf<S['aliases']> ? S['aliases'][T] : T;

type ShapeOf<S extends SchemaShape, T> = S['types'][LabelOf<S, T> & KeysOf<S['types']>];

/** One part of an object type's {@link TypeShape}. */
export type PartOf<S extends SchemaShape, T, P extends keyof TypeShape> = Inferable<
  ShapeOf<S, T> extends infer Shape extends TypeShape<AnyRow<S>> ? Shape[P] : never
>;

/** What all whole rows have, for a function that is generic in the object type. A module from an older generator does not say. */
export type AnyRow<S> = S extends { anyRow: infer Row extends object } ? Row : object;

/** A row with every field that `fields` can name. */
export type Selectable<S extends SchemaShape, T> = PartOf<S, T, Trait<S, 'selectable'> & keyof TypeShape>;

/** What names one object of a type. */
export type IdOf<S extends SchemaShape, T> =
  | Trait<S, 'id'>
  | ([Trait<S, 'numbered'>] extends [never] ? never : LabelOf<S, T> extends Trait<S, 'numbered'> ? number : never);

/** Whether `K` may be one of an instance's own relations, in types that leave those to the check at run time. */
export type IsOpenRelation<S extends SchemaShape, T, K> =
  K extends Trait<S, 'customRelation'> ? (`cf_${string}` extends keyof PartOf<S, T, 'filters'> ? true : false) : false;

/**
 * The same type, hidden from the checker until its type parameters are known. Before that, the checker would work it out
 * for every object type at once.
 */
export type Later<Type> = Type extends infer Known extends object ? Known : never;

/** {@link Later} for a type that need not be an object. Nothing is inferred through it either. */
export type Hidden<Type> = Type extends infer Known ? Known : never;

// A generic `FiltersOf<T>` must be inferred whole, and the checker takes a bare conditional type apart.
type Inferable<Part> = [Part][[Part] extends [unknown] ? 0 : never];

/**
 * An object type's relations by name, each `{ one }`, `{ many }`, `{ oneOf, typeField }` or `{ someOf }` with the labels that it leads
 * to. A module from an older generator has none.
 */
export type RelationsOf<S extends SchemaShape, T> =
  ShapeOf<S, T> extends { relations: infer Relations } ? Relations : Record<never, never>;

/** For `link_peers` and `connected_endpoints`, the list with its type field. A module from an older generator has none. */
export type FarEndsOf<S extends SchemaShape, T> =
  ShapeOf<S, T> extends { farEnds: infer Ends } ? Ends : Record<never, never>;

/**
 * How the fields compare whose type does not tell: days, instants, addresses, JSON, and numbers that come as text. A module
 * from an older generator does not say, so its text may be any of them.
 */
export type ScalesOf<S extends SchemaShape, T> =
  ShapeOf<S, T> extends { scales: infer Scales } ? Scales : Record<string, 'any'>;

/** The schema of `connect()`, which is known only at run time. */
export type IsLive<S extends SchemaShape> = string extends keyof S['types'] ? true : false;
