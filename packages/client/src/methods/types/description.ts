import type { CustomField, FieldKind, FilterKind } from '@netbox-ts/catalog';

/** One field of an object type. */
export interface FieldDescription {
  name: string;
  kind: FieldKind;
  /** The object type that it holds. */
  target?: string;
  choices?: readonly (string | number)[];
  sortable: boolean;
  /** For a list of the ends of a cable or a path: their types, and the key under which an item has its end. */
  holds?: { targets: readonly string[]; under?: string } | undefined;
  /** What selecting it, or sorting by it, may not mean. */
  note?: string;
}

/** One filter of an object type, with its lookups. */
export interface FilterDescription {
  name: string;
  kind: FilterKind;
  /** The suffixes that work: `ic` stands for `name__ic`. */
  lookups: string[];
  takesList: boolean;
  /** The string `'null'` means unassigned. */
  takesNull: boolean;
  choices?: readonly (string | number)[];
  /** What the value names, such as a `slug` of `dcim.site`. */
  target?: { type: string; by: string };
  /** A true but surprising meaning. */
  note?: string;
}

/** One relation of an object type, for `filters`, `include` and `by`. */
export interface RelationDescription {
  name: string;
  /** Its conditions go in `some` or `none`, and `include` gives a list. */
  toMany: boolean;
  /** The object types that it leads to. */
  targets: string[];
  /** Set where it is keyed by type: the field that says which type a row names. */
  typeField?: string;
}

/** What can be read of one object type, and how. */
export interface TypeDescription {
  objectType: string;
  endpoint: string;
  fields: FieldDescription[];
  filters: FilterDescription[];
  /** Filters that NetBox declares and answers wrongly. */
  refused: { name: string; reason: string; fix: string }[];
  /** Those that this token may see, each with the `cf_*` keys that work. */
  customFields: (CustomField & { filters: string[]; note?: string })[];
  relations: RelationDescription[];
  /** What `getRelated` can read below one object. */
  related: string[];
}
