import type { Model } from '@netbox-ts/catalog';
import type { Session } from './context.js';
import { graphqlMethods } from './graphql/methods.js';
import type { Transport } from './http/types.js';
import { loadCustomFields } from './instance/custom-fields.js';
import type { Instance } from './instance/instance.js';
import type { Row } from './rest/list-read.js';
import { checkOptionKeys } from './rest/options.js';
import { getById } from './rest/reads/by-id.js';
import { changelogs } from './rest/reads/changelogs.js';
import { describe } from './rest/reads/describe.js';
import { count, getObjects, getOne, wholeRead } from './rest/reads/lists.js';
import { objectTypes } from './rest/reads/object-types.js';
import { search } from './rest/reads/search.js';
import { relatedMethod } from './rest/related/index.js';
import { readStatus } from './rest/status.js';
import type { Client } from './types/client.js';
import type { ClientOptions, SignalOption, TypeQuery } from './types/options.js';
import type { SchemaShape } from './types/schema.js';

/** What every token's client of one NetBox shares. */
export interface Shared {
  instance: Instance;
  typed: Model;
  typedGraphql: (() => Promise<string>) | undefined;
  options: Pick<ClientOptions, 'graphql' | 'redactSecrets'>;
}

type Options = Record<string, never> | undefined;

export function assembleClient<S extends SchemaShape>(shared: Shared, transport: Transport): Client<S> {
  const { instance, typed, typedGraphql, options } = shared;
  const redactSecrets = options.redactSecrets ?? false;
  const session: Session = {
    transport,
    typed,
    typedGraphql,
    redactSecrets,
    server: instance.serverFor(transport),
    contentTypeIds: (labels, signal) => instance.contentTypeIds(transport, labels, signal),
    customFields: async ({ signal } = {}) => (await loadCustomFields(transport, { signal })).fields,
  };
  const client: Record<keyof Client<S>, unknown> = {
    getObjects: (type: string, asked: Options) => getObjects(session, type, asked),
    getById: (type: string, id: number, asked: Options) => getById(session, type, id, asked),
    getOne: (type: string, asked: Options) => getOne(session, type, asked),
    count: (type: string, asked: Options) => count(session, type, asked),
    async getAll(type: string, asked: Options): Promise<Row[]> {
      const pages: Row[][] = [];
      for await (const rows of wholeRead(session, 'getAll', type, asked)) pages.push(rows);
      return pages.flat();
    },
    async *iterate(type: string, asked: Options): AsyncGenerator<Row> {
      for await (const rows of wholeRead(session, 'iterate', type, asked)) {
        for (const row of rows) {
          // The caller may abort between two rows of a page, when no request is there to notice.
          (asked as SignalOption | undefined)?.signal?.throwIfAborted();
          yield row;
        }
      }
    },
    changelogs: (asked: Options) => changelogs(session, asked),
    search: (query: string, asked: Options) => search(session, query, asked),
    describe: (type: string, asked: Options) => describe(session, type, asked),
    objectTypes: (query?: TypeQuery) => objectTypes(typed, query),
    getRelated: relatedMethod(session, { redactSecrets }),
    async status(asked?: SignalOption) {
      checkOptionKeys(asked, ['signal'], 'status');
      return readStatus(transport, asked);
    },
    ...graphqlMethods(session, { limits: options.graphql, redactSecrets }),
    withToken: (token: string) => assembleClient(shared, transport.withToken(token)),
    close: () => transport.close(),
  };
  return client as Client<S>;
}
