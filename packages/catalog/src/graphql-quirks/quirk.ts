import type { Text } from '../remedy.js';
import type { VersionRange } from '../version.js';

/** A way in which NetBox answers a valid GraphQL query wrongly, or fails on it. */
export interface GraphqlQuirk {
  readonly id: string;
  readonly match: ConditionMatch | RuleMatch | { readonly error: RegExp };
  /** Absent when every known release has it. */
  readonly versions?: VersionRange;
  /** The read is refused, answered with a warning, sent in a form that works, or left to fail with the fix added. */
  readonly effect: 'refuse' | 'note' | 'rewrite' | 'explain';
  /** In both texts `<key>`, `<column>` and `<value>` stand for the caller's own, and a test may fill in others. */
  readonly reason: string;
  readonly fix: Text;
  readonly proofs: readonly [Proof, ...Proof[]];
}

/** A quirk as the tables state it. Unless it names another effect, it explains the error that it matches, or refuses. */
export type QuirkEntry = Omit<GraphqlQuirk, 'effect'> & { readonly effect?: 'note' | 'rewrite' };

/** Picks conditions out of a filter. Every part that is given must be met. */
export interface ConditionMatch {
  /** The model, its column and the operators below it, such as `VLAN.vid.comparison_lookup.range`. */
  readonly path?: RegExp;
  /** The name of the condition's input type. */
  readonly type?: RegExp;
  /** The name of the input type that holds it. */
  readonly within?: RegExp;
  /** Its value, or any item of its list. */
  readonly value?: RegExp;
  readonly below?: 'relation' | 'toMany' | 'NOT';
  readonly test?: ConditionTest;
}

/** What a pattern cannot say about a condition; the client has a function for each. */
export type ConditionTest =
  | 'isNull'
  | 'isUnset'
  | 'isEmpty'
  | 'isEmptyList'
  | 'loneOr'
  | 'mixedLogic'
  | 'joinedTwice'
  | 'splitByNot'
  | 'lacksItsType'
  | 'openRange'
  | 'reversedRange'
  | 'neverNull'
  | 'ambiguousNull'
  | 'blankIsNull'
  | 'badNetwork'
  | 'lacksMask'
  | 'hasHostBits'
  | 'isAddress'
  | 'uncommonSpelling'
  | 'noLowerBound'
  | 'unknownCustomField'
  | 'untypedCustomField'
  | 'pathIntoPlainValue'
  | 'wrongCustomLookup'
  | 'unknownChoice'
  | 'containsOnText'
  | 'comparesInstantsAsText';

export interface RuleMatch {
  readonly rule: Rule;
  /** Narrows the rule to some lists, written as `SiteType.devices: DeviceType`, or for a key of their filter as `SiteType.asns: sites`. */
  readonly on?: RegExp;
}

/** A check of a list, a selection or an answer, which asks for its quirk by this name. */
export type Rule =
  | 'undeclaredVariable'
  | 'repeatedRows'
  | 'repeatedPagedRows'
  | 'repeatedNestedRows'
  | 'rejoinedParent'
  | 'pagedAcrossParents'
  | 'cappedAcrossParents'
  | 'missingLimit'
  | 'zeroLimit'
  | 'negativeOffset'
  | 'tiedOrder'
  | 'pageCap'
  | 'directMembers'
  | 'uncoveredMember'
  | 'hiddenType'
  | 'deletedObject'
  | 'unknownReference';

/** A raw request that shows the quirk on the test NetBox. */
export interface Proof {
  readonly query: string;
  readonly variables?: Readonly<Record<string, unknown>>;
  /**
   * What NetBox answers: the whole list, no rows, a row twice, other rows than the truth, 100 rows, an object with no
   * fields, the id of a deleted object, or an error.
   */
  readonly gives:
    | 'everything'
    | 'nothing'
    | 'repeats'
    | 'otherRows'
    | 'hundred'
    | 'emptyObject'
    | 'deletedId'
    | 'error';
  /** What was meant: a GraphQL query, or a REST path. */
  readonly truth?: string;
  /** A query whose first row's id replaces `$id` in `query` and `truth`. */
  readonly id?: string;
  /** Sent by the user who may see only a little. */
  readonly restricted?: true;
  /** The releases that it applies to, where they are fewer than the quirk's. */
  readonly versions?: VersionRange;
}
