import type { TypeModel } from '../model.js';

/** A field of a GraphQL type, or a key of an input. */
export interface Member {
  /** The name of its type, without the wrappers for lists and required values. */
  readonly type: string;
  readonly isList: boolean;
  readonly isRequired: boolean;
  /** The types of a union. */
  readonly members?: readonly string[] | undefined;
}

export type Members = ReadonlyMap<string, Member>;

/** A field of the root type that lists rows. */
export interface RootList {
  readonly list: string;
  /** The names of its rows' type and of its filter's. */
  readonly object: string;
  readonly input: string;
}

/** The part of a server's GraphQL schema that one type's rows need. */
export interface Outline extends RootList {
  readonly fields: Members;
  readonly filters: Members;
  /** The names in the enums of some filters, by their keys. */
  readonly enums: ReadonlyMap<string, readonly string[]>;
}

/**
 * The list that has a type's rows. GraphQL names the rows of `dcim.site` `SiteType`. A plugin may put a word in front,
 * as it must where NetBox has a model of the same name.
 */
export function rootListOf({ label, endpoint, model }: TypeModel, lists: readonly RootList[]): RootList | undefined {
  const nameOf = (each: string): string => `${each.split('.')[1]}type`;
  const own = nameOf(label);
  const named = lists.filter(({ object }) => object.toLowerCase() === own);
  const others = model.labels.filter((other) => other !== label).map(nameOf);
  if (named.length > 0 && !(endpoint.startsWith('plugins/') && others.includes(own))) return named[0];
  if (!endpoint.startsWith('plugins/')) return undefined;
  const [only, more] = lists.filter(({ object }) => {
    const name = object.toLowerCase();
    return (
      name.endsWith(own) &&
      !others.some((other) => other === name || (other.length > own.length && name.endsWith(other)))
    );
  });
  return more ? undefined : only;
}
