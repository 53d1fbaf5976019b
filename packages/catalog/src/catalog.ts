/** The layout of {@link Catalog}. Generated folders store it, so every released number must keep opening. */
export const CATALOG_FORMAT = 1;

/** What one server declares, as plain data. Quirks are applied when it is read, so an old catalog gains new ones. */
export interface Catalog {
  format: number;
  /** Absent for NetBox. */
  product?: 'Nautobot';
  /** The server's release, whichever product it is. */
  netboxVersion: string;
  /** Plugin versions by name. */
  plugins: Record<string, string>;
  /** Lists that filters and fields share by index: choices and lookup suffixes. */
  lists: (string | number)[][];
  /** By NetBox's own label, such as `dcim.device`. */
  types: Record<string, CatalogType>;
  /** Labels that the instance lists and gives no endpoint; absent when the list was not seen. */
  otherLabels?: string[];
}

export interface CatalogType {
  /** Below `/api/`, without outer slashes: `dcim/devices`. */
  endpoint: string;
  /** The OpenAPI component that describes a row. */
  schema: string;
  fields: Record<string, CatalogField>;
  /** By base name; `name__ic` is the lookup `ic` of `name`. */
  filters: Record<string, CatalogFilter>;
  /** Nautobot: the root list of its GraphQL schema that has these rows. */
  graphql?: string;
  /** GET routes below one object, such as `trace`. */
  actions?: string[];
  /** As they were when the snapshot was pulled. They give types; reads are checked against the instance. */
  customFields?: CustomField[];
}

export type FieldKind = 'text' | 'number' | 'boolean' | 'date' | 'datetime' | 'choice' | 'object' | 'list' | 'json';

export interface CatalogField {
  kind: FieldKind;
  /** The object type that an `object` or a `list` holds. */
  target?: string;
  /** Index into {@link Catalog.lists}. */
  choices?: number;
  nullable?: true;
  readOnly?: true;
  /** Nautobot: GraphQL has a field of this name, and of this type, such as `DateTime`. A relation's is `object`. */
  graphql?: string;
  /** Nautobot: its own name for the way back from {@link CatalogField.target}. */
  reverse?: string;
  /** Nautobot: the types that a generic relation can name, where the document lists them. */
  targets?: string[];
}

/** A query parameter's type as OpenAPI declares it. `int32` marks a plain number, `integer` an id. */
export type DeclaredType = 'string' | 'integer' | 'int32' | 'number' | 'boolean' | 'date' | 'datetime' | 'uuid';

export interface CatalogFilter {
  type: DeclaredType;
  many?: true;
  nullable?: true;
  /** Index into {@link Catalog.lists}; -1 when NetBox has choices that the document omits. */
  choices?: number;
  /** Index into {@link Catalog.lists}. */
  lookups?: number;
  /** Its `__empty` lookup is not declared as a boolean. */
  typedEmpty?: true;
  /** The server's short label, such as `Site (slug)`. */
  label?: string;
  /** Nautobot: the type of GraphQL's argument of this name, such as `[String]`. */
  graphql?: string;
}

/** A custom field's definition. Nautobot's computed fields, and each side of its relationships, are described in this form too. */
export interface CustomField {
  name: string;
  /** The server's name for the kind: `text`, `integer`, `select`, `multiobject` and so on; or `computed` or `relationship`. */
  type: string;
  objectTypes: string[];
  filterLogic: 'disabled' | 'loose' | 'exact';
  label?: string;
  /** The stored values of a select field; absent when they are not known in full. */
  choices?: string[];
  /** The object type that an object field points at. */
  target?: string;
  /** For a relationship: the side that `target` is on, and whether a row can have several there. */
  far?: { side: 'source' | 'destination' | 'peer'; toMany: boolean };
}

/** A row of the instance's object-type list. */
export interface ListedObjectType {
  label: string;
  /** As in {@link CatalogType.endpoint}; NetBox reports it from 4.4. */
  endpoint?: string;
}

/** What is known of an instance beside its OpenAPI document. */
export interface InstanceFacts {
  netboxVersion: string;
  plugins?: Record<string, string>;
  objectTypes?: ListedObjectType[];
  customFields?: CustomField[];
}

/** `dcim/sites` for the `url` of a site. A nested object tells its type in no other way. */
export function endpointAt(url: unknown): string | undefined {
  return typeof url === 'string' ? /^.*\/api\/([\w/-]+)\/(?:\d+|[\da-f-]{36})\/$/.exec(url)?.[1] : undefined;
}
