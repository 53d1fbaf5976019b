import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { smallOpenApi } from '../codegen/small-schema.js';

const PAGE_SIZE = 100;

/** Enough of a NetBox to list these sites, in id order. It applies no filter but the bounds on ids. */
export async function startStub(sites: readonly { id: number; [field: string]: unknown }[]) {
  const state = { version: '4.3.3', plugins: {}, failure: '', asked: [] as string[] };
  const lists: Record<string, readonly { id: number }[]> = {
    '/api/dcim/sites/': sites,
    '/api/extras/object-types/': ['dcim.site', 'tenancy.tenant'].map((label, at) => {
      const [app_label, model] = label.split('.');
      return { id: at + 1, app_label, model };
    }),
  };

  function answer({ pathname, searchParams, href }: URL): unknown {
    if (pathname === '/api/status/') return { 'netbox-version': state.version, plugins: state.plugins };
    if (pathname === '/api/schema/') return smallOpenApi();
    const number = (name: string, otherwise: number): number => Number(searchParams.get(name) ?? otherwise);
    const rows = (lists[pathname] ?? [])
      .filter(({ id }) => id > number('id__gt', 0) && id >= number('id__gte', 0))
      .filter(({ id }) => id < number('id__lt', Infinity) && id <= number('id__lte', Infinity));
    if (searchParams.get('ordering') === '-id') rows.reverse();
    const [offset, limit] = [number('offset', 0), Math.min(number('limit', 0) || PAGE_SIZE, PAGE_SIZE)];
    const next = offset + limit < rows.length ? href : null;
    return { count: rows.length, next, previous: `?limit=${limit}`, results: rows.slice(offset, offset + limit) };
  }

  const server = createServer((request, response) => {
    const url = new URL(request.url ?? '', `http://${request.headers.host}`);
    state.asked.push(url.pathname);
    const fails = state.failure !== '' && url.pathname === '/api/dcim/sites/';
    response.writeHead(fails ? 403 : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(fails ? { detail: state.failure } : answer(url)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(state, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close(): Promise<void> {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  });
}
