import { createClient } from 'netbox-ts';
import { expect, test } from 'vitest';

const ROOT = 'http://netbox.test';
const peer = [{ id: 9, url: `${ROOT}/api/dcim/interfaces/9/` }];
const port = (id, name, cable, connected, reachable, rest = {}) => ({
  id,
  name,
  cable: cable && { id: cable },
  wireless_link: null,
  link_peers: cable ? peer : [],
  connected_endpoints_reachable: reachable,
  cabled: cable !== null,
  connected,
  ...rest,
});

/** `connected` is what the filter finds by the stored path. NetBox 4.7 can no longer be brought into these states. */
const LISTS = {
  interfaces: [
    port(1, 'sound', 1, true, true),
    port(2, 'taken off', null, true, true),
    port(3, 'untraced', 1, false, null),
    port(4, 'planned', 2, false, false),
    port(5, 'planned and untraced', 2, false, null),
    port(6, 'wireless', null, true, true, { wireless_link: { id: 1 } }),
    port(7, 'free', null, false, null),
  ],
  cables: [
    { id: 1, status: { value: 'connected' } },
    { id: 2, status: { value: 'planned' } },
  ],
};

function meets(row, key, values) {
  if (key === 'id__n') return !values.includes(String(row.id));
  if (key === 'id__lte') return row.id <= Number(values[0]);
  return ['fields', 'limit', 'offset', 'ordering'].includes(key) || values.includes(String(row[key]));
}

const netbox = createClient({
  url: ROOT,
  token: 'test',
  onWarning: () => {},
  fetch: async (url) => {
    const { pathname, searchParams: asked } = new URL(String(url));
    const list = LISTS[pathname.split('/').at(-2)];
    if (!list) return Response.json({ 'netbox-version': '4.3.3', plugins: {} });
    const rows = list.filter((row) => [...asked.keys()].every((key) => meets(row, key, asked.getAll(key))));
    if (asked.get('ordering') === '-id') rows.reverse();
    return Response.json({ count: rows.length, next: null, results: rows.slice(0, Number(asked.get('limit'))) });
  },
});

const CONNECTED = ['sound', 'untraced', 'wireless'];
const OTHERS = ['taken off', 'planned', 'planned and untraced', 'free'];

test.each([
  [{ connected: true }, CONNECTED],
  [{ connected: false }, OTHERS],
  [{ NOT: { connected: true } }, OTHERS],
  [{ connected: true, cabled: false }, ['wireless']],
  [{ id: [1, 2], OR: [{ connected: false }, { name: 'free' }] }, ['taken off']],
])('%j goes by the cables where the stored paths are stale', async (filters, names) => {
  const rows = await netbox.getAll('dcim.interface', { filters, fields: ['name'] });
  expect(rows.map(({ name }) => name)).toEqual(names);
  expect(await netbox.count('dcim.interface', { filters })).toBe(names.length);
});
