import type { CustomField } from '@netbox-ts/catalog';
import { firstBlocks } from './backends/common/related/blocks.js';
import type { Target } from './backends/common/related/target.js';
import { remakes } from './backends/common/remake.js';
import { memoryBackend } from './backends/memory/backend.js';
import type { TestRead, TestTable } from './backends/memory/source.js';
import { NetBoxError } from './base/netbox-error.js';
import { checkOptionKeys } from './base/options.js';
import type { Row } from './base/records.js';
import type { Transport } from './http/types.js';
import type { Client } from './methods/types/client.js';
import type { ClientOptions } from './methods/types/options.js';
import type { IdOf, SchemaShape, Selectable } from './methods/types/schema.js';
import type { Trait } from './methods/types/traits.js';
import { typeIn } from './query/names.js';

export type { TestRead } from './backends/memory/source.js';

/** Some of a row's fields, at any depth. */
export type PartialRow<Whole> = Whole extends readonly (infer Item)[]
  ? readonly PartialRow<Item>[]
  : Whole extends object
    ? { [K in keyof Whole]?: PartialRow<Whole[K]> }
    : Whole;

type Rows<S extends SchemaShape, T> = readonly (PartialRow<Selectable<S, T>> & { id: IdOf<S, T> })[];

/** What a test client answers from. */
export interface TestData<S extends SchemaShape> extends Pick<ClientOptions, 'redactSecrets' | 'limits' | 'onWarning'> {
  /** By object type: rows, which the client filters, or a function that gives the rows which match a read. */
  rows?: { [T in keyof S['types']]?: Rows<S, T> | ((read: TestRead) => Rows<S, T>) };
  /** The custom fields that reads may name, beside those that the types were generated with. */
  customFields?: readonly CustomField[];
  /** The `data` of a GraphQL query that has passed the checks. For NetBox only. */
  graphql?: (request: { query: string; variables?: Record<string, unknown> | undefined }) => Record<string, unknown>;
  /** The `results` of `getRelated`. */
  related?: (type: string, id: Trait<S, 'id'>, name: string) => unknown[];
}

/**
 * A client for unit tests, which answers from `data` and sends nothing. It has the types and the checks of the
 * `createClient` that you pass. A read that it cannot answer exactly fails, and says what to supply.
 *
 * @example
 * const netbox = createTestClient(createClient, { rows: { 'dcim.site': [{ id: 1, slug: 'ams1' }] } });
 */
export function createTestClient<S extends SchemaShape>(
  createClient: (options?: Omit<ClientOptions, 'branch'>) => Client<S>,
  data: NoInfer<TestData<S>> = {},
): Client<S> {
  checkOptionKeys(
    data,
    ['rows', 'customFields', 'graphql', 'related', 'redactSecrets', 'limits', 'onWarning'],
    'createTestClient',
    'invalid_config',
  );
  const { rows = {}, customFields = [], graphql = lacking('graphql'), related = lacking('related'), ...options } = data;
  const connection = { url: 'http://netbox.test', token: 'test', retries: 0 };
  const remake = remakes.get(createClient({ ...options, ...connection, schema: 'bundled', route: 'rest' }));
  if (!remake)
    throw new NetBoxError(
      'invalid_config',
      'createTestClient takes the createClient of netbox-ts or of a generated folder.',
    );
  const { typed } = remake;
  const tables = new Map(
    Object.entries(rows as Record<string, TestTable>).map(([name, table]) => [typeIn(typed, name).label, table]),
  );
  const generated = Object.values(typed.catalog.types).flatMap((type) => type.customFields ?? []);
  const transport: Transport = {
    ...remake.transport,
    // All that is left to ask is about the server itself: its release, its page size, and whether a type may be viewed.
    get: async () => ({
      [`${typed.dialect.name.toLowerCase()}-version`]: typed.version,
      plugins: typed.catalog.plugins,
      previous: `?limit=${2 ** 31 - 1}`,
    }),
    async postGraphql(request) {
      if (typed.dialect.name === 'NetBox') return { data: structuredClone(graphql(request)) };
      throw new NetBoxError(
        'refused',
        "The test client does not answer GraphQL for Nautobot, where a query takes further reads to check its answer. Replace the client's method graphql in your test.",
      );
    },
    withToken: () => transport,
  };
  return remake.assemble(transport, (product) => ({
    ...memoryBackend(product, tables, [...customFields, ...generated]),
    async related({ type, id, action, prefixLength }: Target, limit?: number) {
      const results = related(
        type.label,
        (type.fields.get('id')?.kind === 'number' ? Number(id) : id) as Trait<S, 'id'>,
        action,
      );
      return firstBlocks(results as Row[], prefixLength, limit ?? (prefixLength === undefined ? Infinity : 1000));
    },
  })) as Client<S>;
}

function lacking(option: string): () => never {
  return () => {
    throw new NetBoxError(
      'refused',
      `The test client cannot answer this read. Give createTestClient the function ${option}.`,
    );
  };
}
