import type { FilterRule } from './model.js';

/** A field of one type that names rows of another. Both ends of a relation are built from it. */
export interface Link {
  /** The type whose rows have the field. */
  readonly holder: string;
  readonly target: string;
  /** It holds nested objects or bare ids: `site`, `assigned_object_id`, or `custom_fields` with {@link Link.custom}. */
  readonly field: string;
  /** The name of the custom field. */
  readonly custom?: string;
  /** Where the field can name several types, the field that says which. */
  readonly typeField?: string;
  readonly isList: boolean;
  /** A row keeps the id of a target that has been deleted. Only its nested object is then null. */
  readonly outlivesTarget?: boolean;
  /** For a link that an instance defines: the filter that comes with it. It takes a list of ids, and is exact. */
  readonly rule?: FilterRule;
}

export interface Relation {
  readonly name: string;
  /** `forward`: this type's rows hold the link. `backward`: the far type's rows do. */
  readonly direction: 'forward' | 'backward';
  readonly toMany: boolean;
  /** One, unless the relation leads to several types. */
  readonly links: readonly Link[];
  /** Set on a forward relation to several types, whose conditions are keyed by type. */
  readonly typeField?: string;
}

/** The holder's filter that finds the rows which name some ids. */
export interface LinkFilter {
  readonly key: string;
  /** The filter that must name the target's type beside it. */
  readonly typeKey?: string;
  /**
   * `exact`: those rows and no others. `tree`: also the rows that name a descendant. `wider`: those rows, among others.
   */
  readonly finds: 'exact' | 'tree' | 'wider';
}
