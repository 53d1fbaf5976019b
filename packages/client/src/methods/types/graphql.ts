import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import type { Remedy } from '@netbox-ts/catalog';
import type { GraphQLSchema } from 'graphql';

/** What one GraphQL call may cost. `Infinity` lifts a limit. A refusal's `issue.key` is the limit's name. */
export interface GraphqlLimits {
  /** Aliases in a document; set it to the server's `GRAPHQL_MAX_ALIASES`. Default: 10. */
  maxAliases?: number | undefined;
  /** Levels of fields, with fragments expanded; `{ site_list { id } }` has 2. Default: 20. */
  maxDepth?: number | undefined;
  /** Selected fields, with fragments expanded. Default: 2,000. */
  maxFields?: number | undefined;
  /** The size of a document. Default: 100,000. */
  maxDocumentBytes?: number | undefined;
  /** Keys in all filters, at any depth. A variable counts each time that it is used. Default: 2,000. */
  maxConditions?: number | undefined;
  /** Values in the variables, and values in all filters, counted in the same way. Default: 200,000. */
  maxValues?: number | undefined;
  /** Rows in each root list; a read that asks for more, or has more, fails. For `iterateGraphql`, in each page. Default: no limit. */
  maxRows?: number | undefined;
  /**
   * Cuts root lists, and nested lists that have a limit, at `maxRows` instead of failing. `truncated` then names each of
   * them that has more rows, even under a smaller limit of its own. Default: false.
   */
  clampRows?: boolean | undefined;
  /** The size of a response. Default: the client's `maxResponseBytes`. */
  maxResponseBytes?: number | undefined;
  /** Milliseconds for one request. Default: the client's `timeout`. */
  timeout?: number | undefined;
}

/** The answer to a GraphQL query. */
export interface GraphqlResult<T = Record<string, unknown>> {
  data: T;
  /** The paths of lists that stop short of what was asked, such as `device_list` or `site_list.3.devices`. */
  truncated: string[];
  /** Why those lists stop, and meanings of the query that are true but may surprise. */
  warnings: string[];
  /** The methods that `warnings` advise, if any. */
  remedies?: Remedy[];
}

/** Options of one `graphql` call. */
export interface GraphqlOptions {
  signal?: AbortSignal | undefined;
  /** Which operation to run, when the document has several. */
  operationName?: string | undefined;
  /** Overrides the client's limits, key by key. */
  limits?: GraphqlLimits | undefined;
}

/** Options of one `iterateGraphql` call. */
export interface IterateGraphqlOptions extends GraphqlOptions {
  /** Rows to ask for in one request. Default: 1,000, and on a NetBox without a cursor more while pages come quickly. */
  pageSize?: number | undefined;
  /** Called once with each note that `graphql` would put in `warnings`. */
  onWarning?: ((warning: string) => void) | undefined;
}

type Variables = Record<string, unknown>;

/** Variables may be left out only when the operation requires none. */
type Arguments<V, Options> =
  Record<string, never> extends V ? [variables?: V | undefined, options?: Options] : [variables: V, options?: Options];

/** A row of the one root list in `T`. */
type RowOf<T> = unknown extends T[keyof T] ? Record<string, unknown> : Extract<T[keyof T], readonly unknown[]>[number];

/** The GraphQL reads of a client. */
export interface GraphqlMethods {
  /**
   * Runs a query, after checking it against the schema and against the ways in which NetBox would answer it wrongly.
   * A `TypedDocumentNode` gives the types of the result and of the variables.
   *
   * @example
   * const { data } = await netbox.graphql('{ site_list { name devices { name } } }');
   */
  graphql<T = Record<string, unknown>, V = Variables>(
    document: string | TypedDocumentNode<T, V>,
    ...rest: Arguments<NoInfer<V>, GraphqlOptions>
  ): Promise<GraphqlResult<T>>;
  /**
   * Yields every row of a query's one root list, each once. The query must leave `pagination` out of that list.
   *
   * @example
   * for await (const site of netbox.iterateGraphql('{ site_list { name } }')) console.log(site.name);
   */
  iterateGraphql<T = Record<string, unknown>, V = Variables>(
    document: string | TypedDocumentNode<T, V>,
    ...rest: Arguments<NoInfer<V>, IterateGraphqlOptions>
  ): AsyncGenerator<RowOf<T>, void, undefined>;
  /**
   * The schema that queries are checked against.
   *
   * @example
   * const roots = (await netbox.graphqlSchema()).getQueryType()?.getFields();
   */
  graphqlSchema(options?: { signal?: AbortSignal | undefined }): Promise<GraphQLSchema>;
}
