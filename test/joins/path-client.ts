import { createClient } from 'netbox-ts';
import { remakes } from '../../packages/client/src/backends/common/remake.js';
import { pathMethods } from '../../packages/client/src/methods/paths.js';

/** A client with the live client's methods for paths, on the bundled schema, so that it needs no server to connect. */
export function pathClient(fetch = async (_url) => Response.json({ count: 0, next: null, results: [] })) {
  const options = { url: 'http://localhost:1', token: 'unused', fetch };
  const { assemble, transport } = remakes.get(createClient({ ...options, schema: 'bundled' }));
  return assemble(transport, undefined, pathMethods);
}
