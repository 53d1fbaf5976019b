/**
 * What the catalog needs of Nautobot's GraphQL schema: the OpenAPI document does not say what a relation leads to.
 * Types are written as in GraphQL, without `!`: `[String]`.
 */
export interface Outline {
  /** Each object type's fields, with their types. */
  readonly types: Readonly<Record<string, Readonly<Record<string, string>>>>;
  /** The root lists, by the type of their rows. */
  readonly lists: Readonly<Record<string, { readonly name: string; readonly args: Readonly<Record<string, string>> }>>;
}

interface TypeReference {
  readonly kind: string;
  readonly name?: string | null | undefined;
  readonly ofType?: TypeReference | null | undefined;
}

interface Typed {
  readonly name: string;
  readonly type: TypeReference;
}

/** The part of an introspection that {@link outlineOf} reads. */
export interface Introspected {
  readonly types: readonly { readonly name: string; readonly fields?: readonly Typed[] | null | undefined }[];
  readonly roots: readonly (Typed & { readonly args: readonly Typed[] })[];
}

const TYPE = 'type { kind name ofType { kind name ofType { kind name ofType { kind name } } } }';

/** A whole introspection repeats each list's arguments wherever the list is nested, and is ten times as large. */
export const OUTLINE_QUERY = `{ __schema { types { name fields { name ${TYPE} } } queryType { fields { name args { name ${TYPE} } ${TYPE} } } } }`;

export function outlineOf({ types, roots }: Introspected): Outline {
  const byName = (items: readonly Typed[]): Record<string, string> =>
    Object.fromEntries(items.map(({ name, type }) => [name, textOf(type)]));
  const lists = roots.filter(({ type }) => textOf(type).startsWith('['));
  return {
    types: Object.fromEntries(types.flatMap(({ name, fields }) => (fields ? [[name, byName(fields)]] : []))),
    lists: Object.fromEntries(
      lists.map(({ name, type, args }) => [itemOf(textOf(type)), { name, args: byName(args) }]),
    ),
  };
}

/** `DeviceType` for `[DeviceType]`. */
export function itemOf(type: string): string {
  return type.replace(/^\[|\]$/g, '');
}

function textOf({ kind, name, ofType }: TypeReference): string {
  if (!ofType) return name ?? '';
  return kind === 'LIST' ? `[${textOf(ofType)}]` : textOf(ofType);
}
