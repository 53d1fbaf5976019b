import type { FieldKind, Link, Refusal, Relation, TypeModel } from '@netbox-ts/catalog';

/** What the value at a dotted path is, for those who show it. */
export interface Column {
  /** The path, as it was written. */
  readonly name: string;
  /** `json` is users' own, and is to be shown whole whatever its keys. */
  readonly kind: FieldKind;
  /** The object type that it holds. */
  readonly target?: string | undefined;
  /** The path ends at a relation to one row of one type, so `groupBy` takes it for that row's id. */
  readonly isRelation?: boolean | undefined;
  /** The start of the path up to its first list. Columns with the same one have their values in the same order. */
  readonly list?: string | undefined;
  /** For `custom_fields`: what its keys hold, as far as the token may see their definitions. */
  readonly parts?: readonly Column[] | undefined;
}

/** One relation that a path crosses. */
export interface Hop {
  readonly from: TypeModel;
  readonly relation: Relation;
  readonly link: Link;
  /** The `none` of `interfaces.none.type`. */
  readonly quantifier?: string | undefined;
  readonly namesAfter: number;
}

/** A checked path: what must be read for it, and the way to its value in a row. */
export interface Path extends Column {
  readonly hops: readonly Hop[];
  /** The type that the hops lead to, and the fields that are read of it. */
  readonly owner: TypeModel;
  readonly fields: readonly string[];
  /** The keys, dotted where they go deeper, that are read from the object nested in the first field. An include that replaces it must have them. */
  readonly nested?: readonly string[] | undefined;
  readonly steps: readonly Step[];
  /** What a last name such as `$count` makes of the value. */
  readonly ending?: Ending | undefined;
}

export type Ending = { readonly is: 'count' | 'lower' } | { readonly is: 'network'; readonly length: number };

/** How the values at a path compare. `any` is users' own JSON, where two values compare if they are of one sort. */
export type Scale = 'text' | 'number' | 'boolean' | 'date' | 'instant' | 'address' | 'id' | 'any';

export type Step = KeyStep | Fork | { readonly part: Part };

/** A piece of a field's value. */
export type Part = 'value' | 'label' | 'id' | 'day' | 'host' | 'network';

export interface KeyStep {
  readonly key: string;
  /** A relation to several types is followed only where the row names this link's target. */
  readonly link?: Link;
  /** For a key that the model cannot vouch for. Users' own JSON may lack it; anywhere else null would be untrue. */
  readonly ifAbsent?: 'warn' | 'refuse';
  /** The key holds a list of related rows, which the server nests in an order of its own. */
  readonly byId?: boolean;
}

/** The rest of a path, inside a nested object that can be of several types. */
export interface Fork {
  /** By each type's endpoint, with what to say if too little is nested; null for a type that has no such path. */
  readonly ways: ReadonlyMap<string, { readonly steps: readonly Step[]; readonly refusal: Refusal } | null>;
  /** For an object of any other type. */
  readonly otherwise: readonly Step[];
}

/** The options that take a figure of each group, at some paths. */
export const FIGURE_OPTIONS = ['sum', 'min', 'max', 'avg', 'countDistinct', 'list'] as const;
export const GROUP_PATHS = ['by', ...FIGURE_OPTIONS] as const;
/** The options that make groups. */
export const GROUP_OPTIONS = [...GROUP_PATHS, 'counts'] as const;

export type FigureOption = (typeof FIGURE_OPTIONS)[number];
