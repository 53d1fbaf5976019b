import type { Catalog, CustomField, FieldKind } from './catalog.js';

/** A catalog with the quirks of its version applied: what the checks, the generated types and `describe` all read. */
export interface Model {
  readonly catalog: Catalog;
  readonly version: string;
  readonly labels: readonly string[];
  /** Endpoint spellings (`dcim.devices`, `ipam.ip_addresses`) and the labels that they stand for. */
  readonly aliases: ReadonlyMap<string, string>;
  /** Takes a label or an alias. */
  type(name: string): TypeModel | undefined;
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
  readonly actions: readonly string[];
  readonly customFields: readonly CustomField[] | undefined;
  /** NetBox sends whole rows whatever `fields` says. */
  readonly ignoresFields: boolean;
}

export interface Refusal {
  readonly reason: string;
  readonly fix: string;
}

export interface FieldRule {
  readonly kind: FieldKind;
  readonly target?: string;
  readonly choices?: readonly (string | number)[];
  readonly nullable: boolean;
  readonly sortable: boolean;
}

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
  /** NetBox may leave out rows where the value is unset, so the answer must be checked against its opposite. */
  readonly dropsUnset?: boolean;
  /** The smallest value that NetBox survives. */
  readonly min?: number;
  readonly label?: string;
  /** A true but surprising meaning. */
  readonly note?: string;
}

/** The filters of a type or of one custom field. */
export type FilterSet = Pick<TypeModel, 'filters' | 'refused'>;
