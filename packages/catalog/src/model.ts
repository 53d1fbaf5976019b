import type { Catalog, CatalogFilter, CatalogType, CustomField, FieldKind } from './catalog.js';
import type { Link, LinkFilter, Relation } from './relations.js';
import type { Condition, Text } from './remedy.js';

/** A catalog with the quirks of its version applied: what the checks, the generated types and `describe` all read. */
export interface Model {
  readonly catalog: Catalog;
  readonly dialect: Dialect;
  readonly version: string;
  readonly labels: readonly string[];
  /** Endpoint spellings (`dcim.devices`, `ipam.ip_addresses`) and the labels that they stand for. */
  readonly aliases: ReadonlyMap<string, string>;
  /** Takes a label or an alias. */
  type(name: string): TypeModel | undefined;
}

/** How one product's catalog is read. */
export interface Dialect {
  readonly name: 'NetBox' | 'Nautobot';
  /** The lookup that takes true for the rows where a value is unset. */
  readonly unsetLookup: 'empty' | 'isnull';
  /** Whether it answers as if a filter that it does not know were not there. */
  readonly ignoresUnknown: boolean;
  /** Whether it has a short form of its rows. */
  readonly hasBrief: boolean;
  /** Reads below an object that act, reach another system or give no JSON. They are not offered. */
  readonly withheldActions?: readonly string[];
  /** The keys that can name something which an instance defines for itself. */
  readonly customKey: RegExp;
  /** What the catalog's markers tell of a filter, before the quirks correct it. */
  inferRule(catalog: Catalog, label: string, base: string, filter: CatalogFilter): FilterRule;
  isSortable(type: CatalogType, field: string): boolean;
  /** The keys of one custom field on one release, accepted or refused. */
  customFilters(field: CustomField, version: string): FilterSet;
  /** The relations that a type's own fields hold. */
  forwardRelations(catalog: Catalog, holder: string): Relation[];
  /** The relations that one custom field holds. */
  customRelations(catalog: Catalog, field: CustomField): Relation[];
  /** Whether the link in the holder's field `via` gives its target a backward relation. */
  leadsBack(catalog: Catalog, via: string, link: Link): boolean;
  /** Whether a field only mirrors a link that the other type holds. */
  isMirror(label: string, field: string): boolean;
  /** Nothing where the server has no such filter, or one that the quirks refuse. The holder's rows must then be read. */
  filterOf(model: Model, link: Link): LinkFilter | undefined;
  /** For advice: the join that stands for a filter which goes through a relation to several types. */
  acrossTypes?(label: string, filter: string, inner: Condition): Condition | undefined;
}

export interface TypeModel {
  readonly model: Model;
  readonly label: string;
  readonly endpoint: string;
  readonly schema: string;
  readonly fields: ReadonlyMap<string, FieldRule>;
  /** The keys that a caller may use, lookups included. */
  readonly filters: ReadonlyMap<string, FilterRule>;
  /** Keys that NetBox declares, or that callers expect, and that would give a wrong answer. */
  readonly refused: ReadonlyMap<string, Refusal>;
  /** Keys that take any name after a prefix, by that prefix: `attr_`. */
  readonly families: ReadonlyMap<string, FilterRemedy>;
  readonly actions: readonly string[];
  readonly customFields: readonly CustomField[] | undefined;
  /** NetBox sends whole rows whatever `fields` says. */
  readonly ignoresFields: boolean;
  readonly fragile: FragileField | undefined;
}

/** A field whose value in one row can crash a whole page. */
export interface FragileField {
  readonly field: string;
  /** Rows that agree in this field crash together, or not at all. */
  readonly partsBy: string;
  /** The exception that NetBox then names. */
  readonly exception: string;
}

export interface Refusal {
  readonly reason: string;
  readonly fix: Text;
}

export interface FieldRule {
  readonly kind: FieldKind;
  readonly target?: string;
  readonly choices?: readonly (string | number)[];
  readonly nullable: boolean;
  readonly sortable: boolean;
  /** The columns to sort by in its place. */
  readonly sortAs?: readonly string[];
  /** The server sorts by it in another order than its name suggests, so the client sorts. */
  readonly sortsWrongly?: boolean;
  /** Whole rows lack it. It is sent only where `fields` names it. */
  readonly optIn?: boolean;
  /** GraphQL has a field of this name, with other values than REST's. */
  readonly restOnly?: boolean;
  /** What selecting it may not mean. */
  readonly notes?: readonly Note[];
  /** NetBox works it out for every row, selected or not, unless it is named in `exclude`. */
  readonly computedUnlessExcluded?: boolean;
  /** NetBox's figure is wrong beside a filter that joins another table, so such rows are read again by id. */
  readonly multiplied?: boolean;
  /** NetBox's figure can be wrong, and this count gives the true one. */
  readonly recount?: Recount;
}

/** The count field of a parent in a tree, as a count of another type: its rows whose filter `by` names the parent's id. */
export interface Recount {
  readonly type: string;
  readonly by: string;
}

/** A true but surprising meaning. `describe` always shows it; `when` says which reads carry it as a warning. */
export interface Note {
  readonly text: Text;
  readonly when: NoteCondition;
}

export type NoteCondition =
  | 'always'
  | 'never'
  /** The answer has no rows. */
  | 'empty'
  /** A name among the values belongs to several objects. */
  | 'sharedName'
  /** One of the values matches this pattern. */
  | { readonly value: string }
  /** The read has one of these filters too, or none of them. */
  | { readonly beside: readonly string[] }
  | { readonly without: readonly string[] }
  /**
   * A row meets this condition, which has the blanks of a {@link FilterRemedy}. It is of the type being read, or of `type`.
   */
  | { readonly finds: Condition; readonly type?: string }
  /** The period starts before the oldest row that NetBox has kept, going by this field. */
  | { readonly olderThanKept: string };

/** What a filter's values are, which decides how they are checked and spelt. */
export type FilterKind =
  | 'text'
  | 'integer'
  | 'decimal'
  | 'boolean'
  | 'date'
  | 'datetime'
  | 'uuid'
  | 'choice'
  | 'id'
  | 'reference'
  | 'contentType'
  | 'contentTypeId'
  | 'network'
  | 'prefix'
  | 'address'
  | 'maskedAddress'
  | 'addressOrNetwork'
  | 'mac'
  | 'macPart'
  | 'wwn'
  | 'timeZone';

export interface FilterRule {
  readonly key: string;
  /** `name` for `name__ic`. */
  readonly base: string;
  /** `ic` for `name__ic`; empty for the bare key. */
  readonly lookup: string;
  readonly kind: FilterKind;
  /**
   * What a list means: `any` of the values, `all` of them, or `none` of them; `one` takes no list.
   * Only an `any` list may be split over several requests.
   */
  readonly list: 'one' | 'any' | 'all' | 'none';
  /** The string `'null'` means unassigned. */
  readonly takesNull: boolean;
  /** A choice's `'null'` is sent as it is, and not as `__empty`. */
  readonly nullAsWord?: boolean;
  readonly choices?: readonly (string | number)[];
  /** NetBox does not check the choice, so we must. */
  readonly closedChoices?: boolean;
  /** What an `id` or a `reference` points at, and the target's filter that takes the same value. */
  readonly target?: { readonly type: string; readonly by: string };
  /** NetBox answers an unknown reference with no rows instead of an error. */
  readonly unverified?: boolean;
  /** One of these keys must be given too. */
  readonly needs?: Refusal & { readonly keys: readonly string[] };
  /** A row may come back more than once, and be counted more than once. */
  readonly repeatsRows?: boolean;
  /** The keys to send the value under, where NetBox misreads this one. */
  readonly sendAs?: readonly string[];
  /** The server reads only the last value of a list, so each is asked by itself. */
  readonly oneAtATime?: boolean;
  /** A UUID is taken in place of a value of its kind. */
  readonly takesId?: boolean;
  /** The smallest value that NetBox survives. */
  readonly min?: number;
  readonly label?: string;
  readonly notes?: readonly Note[];
  /** NetBox answers it right only when it is the only filter, so its ids are read first. */
  readonly alone?: boolean;
  /** What to ask where the server would answer this filter wrongly, or not at all. */
  readonly remedies?: readonly FilterRemedy[];
  /** The custom field that the filter is about. */
  readonly definition?: CustomField;
  /** The filter compares JSON, so a value stands for the text and for the number or boolean that it spells. */
  readonly isJson?: boolean;
  /** The server takes a stored ß for ss, but not the ß in a value. */
  readonly missesSharpS?: boolean;
  /** A search for text that spells a value of this kind must also ask `key`, in the spelling that NetBox matches. */
  readonly alsoAs?: { readonly kind: FilterKind; readonly key: string };
}

/**
 * A faulty filter's true meaning, in the language of `filters`. It states the positive form: a negated lookup is its
 * complement, and so is `false` where it has no blank for the values. Under the key `OWN`, filters are the server's own,
 * whatever remedies they have. Its blanks are filled in keys and in values:
 *
 * - `{key}` is the caller's key without its negation, `{base}` and `{lookup}` are its halves, and `{id}` is `_id` if the
 *   base ends so, which `{stem}` leaves off. `{name}` is the base without its prefix. `{by}` is the filter of the target type that takes the same values, such as `slug`.
 * - `'{values}'` is the list of the caller's values. `'{value}'` is one of them, and any will do.
 * - Under `WHERE`, `'null'` becomes null.
 */
export interface FilterRemedy {
  /** Default: the positive form of the key, for a filter of which only the negation is faulty. */
  readonly ask?: Condition;
  /** Only values that match need it. */
  readonly values?: RegExp;
  /** Only a list of several values needs it. */
  readonly inLists?: boolean;
  /** It is not needed beside one of these lookups of the same filter. */
  readonly unlessBeside?: readonly string[];
  /**
   * For a rare fault, the only rows that the server can misjudge. Side reads then compare its answer on them with that of
   * `ask`, and the read goes as it is if they agree. The plain filters in it are counted first, so they should be cheap
   * and need no other right. With `inherited`, the filter is wrong only if one in `ask` turns out to be.
   */
  readonly suspects?: Condition | 'inherited';
}

/** The filters of a type or of one custom field. */
export type FilterSet = Pick<TypeModel, 'filters' | 'refused'>;
