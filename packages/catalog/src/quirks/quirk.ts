import type { FieldKind } from '../catalog.js';
import type { FilterKind, FilterRemedy, FilterRule, FragileField, NoteCondition, Recount } from '../model.js';
import type { Text } from '../remedy.js';
import type { VersionRange } from '../version.js';

/**
 * One thing about a product that its OpenAPI document does not tell. In `reason` and `fix`, `{key}` stands for the
 * matched key and `{base}` for that key without its lookup.
 */
export interface Quirk {
  readonly id: string;
  /** Labels; every type when absent. */
  readonly types?: readonly string[];
  readonly versions?: VersionRange;
  readonly match?: Match;
  readonly effect: Effect;
  /** What it matches, in words, for the manual. */
  readonly about: string;
  readonly reason: string;
  readonly fix: Text;
  readonly proof: Proof;
}

/** Which filters a quirk is about. Every given part must be met. */
export interface Match {
  /** Names without a lookup. */
  readonly base?: readonly string[] | RegExp;
  /** Absent: the bare key and, through it, its lookups. */
  readonly lookup?: RegExp;
  readonly kinds?: readonly FilterKind[];
  readonly target?: readonly string[];
  readonly typedEmpty?: true;
  /** The type has a field of this name that can be null. */
  readonly nullable?: true;
  /** Whether the type has a field of this name. */
  readonly hasField?: boolean;
  /** Kinds of custom field, with `loose` and `unfilterable`. Absent: built-in filters only. */
  readonly custom?: readonly string[];
}

export type Effect =
  | { readonly is: 'refused' }
  /** `when` is `always` unless given. A read that is right should carry no warning, so say when it can be wrong. */
  | { readonly is: 'noted'; readonly when?: NoteCondition }
  /** A note on selecting a field. */
  | { readonly is: 'fieldNoted'; readonly fields: RegExp; readonly when?: NoteCondition }
  /** With `target`, only where the field holds one of those types. */
  | { readonly is: 'sortedByClient'; readonly fields: RegExp; readonly target?: readonly string[] }
  | { readonly is: 'optIn' | 'restOnly'; readonly fields: RegExp }
  | { readonly is: 'multiplied'; readonly fields: RegExp }
  | ({ readonly is: 'recounted'; readonly fields: RegExp } & Recount)
  /** The values are checked, spelt or sent differently. */
  | ({ readonly is: 'corrected'; readonly by?: string; readonly fieldChoices?: true } & Correction)
  /** Another condition is asked in the filter's place. `rule` corrects what values it takes. */
  | ({ readonly is: 'remedied'; readonly rule?: Correction } & FilterRemedy)
  /** Every key with this prefix is a filter that compares JSON, and is answered by the remedy. */
  | ({ readonly is: 'family'; readonly prefix: string } & FilterRemedy)
  /** Keys that NetBox does not declare and callers expect. */
  | { readonly is: 'expected'; readonly keys: readonly string[] }
  | { readonly is: 'sorting'; readonly fields: RegExp; readonly sortable: boolean; readonly sortAs?: readonly string[] }
  /** A field that is declared and never sent, or with `kind`, one that is sent and not declared. */
  | { readonly is: 'field'; readonly name: string; readonly kind?: FieldKind }
  /** The back end corrects a field of the rows, with code of its own. */
  | { readonly is: 'amended' }
  | { readonly is: 'ignoresFields' }
  /** The client knows this fault by NetBox's error, so it mends it on every release, as a plugin's model can cause it too. */
  | ({ readonly is: 'readInParts' } & FragileField)
  | { readonly is: 'excluded'; readonly fields: RegExp };

type Correction = Partial<Omit<FilterRule, 'key' | 'base' | 'lookup' | 'needs' | 'label' | 'notes' | 'remedies'>>;

/**
 * A raw request, below `/api/`, and what its answer shows on the test data set. `<path#field>` in a request stands for
 * that field of the first row at `path`; `|swapcase`, `|host` and `|milliseconds` change its spelling.
 */
export interface Proof {
  readonly get: string;
  readonly shows:
    | 'every row'
    | 'no row'
    | 'some rows'
    | 'a row twice'
    | 'an error'
    | { readonly sends: string }
    | { readonly omits: string }
    | { readonly status: number }
    | { readonly sameAs: string }
    | { readonly sameOrderAs: string }
    | { readonly missesRowsOf: string }
    | { readonly includesRowsOf: string }
    | { readonly field: string; readonly is: string | number }
    | { readonly sortedBy: string }
    | { readonly unsortedBy: string }
    | { readonly field: string; readonly is: string | number }
    | { readonly field: string; readonly isNotCountOf: string };
  /** The releases on which the rows that it needs can be made, where those are not all. */
  readonly versions?: VersionRange;
}
