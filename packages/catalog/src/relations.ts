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
  /** The field holds the far end of a cable or a path, which the server works out and the back end may correct. */
  readonly isFarEnd?: true;
  /** For a link that an instance defines: the filter that comes with it. It takes a list of ids, and is exact. */
  readonly rule?: FilterRule;
  /** Set where no field holds the link, and the client works it out from other rows. `field` is then only its name. */
  readonly derived?: { readonly is: 'root' | 'ancestry' } | Containment;
}

/** A link to the longest prefix of the same space that holds a row. */
export interface Containment {
  readonly is: 'container';
  /** The holder's fields with its addresses, and the target's with its network. */
  readonly from: readonly string[];
  readonly of: string;
  /** The relation that both types have to their routing table. */
  readonly space: string;
  /** The holder is a prefix itself, so its container must be shorter. */
  readonly isStrict: boolean;
  /** The target's filter for the prefixes that hold a network, and the holder's for the rows inside one. */
  readonly holdersBy: string;
  readonly insideBy: string;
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
