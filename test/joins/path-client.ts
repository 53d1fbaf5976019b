import { createClient } from 'netbox-ts';
import { assembleClient, sharedOf } from '../../packages/client/src/backends/netbox/client.js';
import { createTransport } from '../../packages/client/src/http/transport.js';
import { pathMethods } from '../../packages/client/src/methods/paths.js';

/** A client with the live client's methods for paths, on the bundled schema, so that it needs no server to connect. */
export function pathClient(fetch = async (_url) => Response.json({ count: 0, next: null, results: [] })) {
  const options = { url: 'http://localhost:1', token: 'unused', fetch };
  const shared = sharedOf.get(createClient({ ...options, schema: 'bundled' }));
  return assembleClient(shared, createTransport(options), undefined, pathMethods);
}
