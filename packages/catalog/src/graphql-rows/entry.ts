import type { VersionRange } from '../version.js';

/** What GraphQL can give of one object type. Lists of names are separated by spaces. */
export interface Entry {
  /** The root field that lists the type. */
  readonly list: string;
  /** The input type of that list's `filters`. */
  readonly input: string;
  /** REST loads cables and paths for each row whatever `fields` says, so its rows cost ten times the usual. */
  readonly slowByRest?: true;
  /** The columns that NetBox makes `display` from. Unless they are selected too, it runs a query for each row. */
  readonly displayFrom?: string;
  /** The filters by a relation's id that are also proved for `null`, which asks for the rows without one. */
  readonly takeNull?: string;
  readonly groups: readonly Group[];
}

/** Fields and filters that hold in the same releases. */
export interface Group {
  readonly versions?: VersionRange;
  /** Text and booleans, which both APIs spell alike. */
  readonly plain?: string;
  /** GraphQL sends decimals and large integers as text. */
  readonly numbers?: string;
  readonly choices?: string;
  /** Relations to one object. */
  readonly nested?: string;
  /** A relation to one of several types, which REST gives as `<name>_type` and `<name>_id`. */
  readonly generic?: { readonly name: string; readonly members: string };
  /** For each REST filter, the path of the column that it compares, such as `device.role.slug`. */
  readonly filters?: Readonly<Record<string, string>>;
}
