import { createClient } from 'netbox-ts';
import { expect, test } from 'vitest';
import { remakes } from '../backends/common/remake.js';
import { DEFAULT_LIMITS } from '../query/limits.js';
import { search } from './search.js';

test('a search asks the types that the back end names, with its filter', async () => {
  const { typed } = remakes.get(createClient({ url: 'http://netbox.test', token: 't' }));
  const asked = [];
  async function page({ type, terms }) {
    asked.push([type.label, ...terms.map(({ rule, values }) => `${rule.key}=${values}`)]);
    return { count: 0, rows: [] };
  }
  const backend = {
    typed,
    search: { filter: 'name__ic', types: ['dcim.region'], further: ['dcim.platform', 'absent.type'] },
    server: async () => ({}),
    served: async (name) => ({ type: typed.type(name), warnings: [] }),
    abilities: {},
    source: () => ({ page, room: () => 1000 }),
    secrets: {},
    limits: DEFAULT_LIMITS,
  };
  expect(Object.keys((await search(backend, 'ams')).results)).toEqual(['dcim.region', 'dcim.platform']);
  expect(asked).toEqual([
    ['dcim.region', 'name__ic=ams'],
    ['dcim.platform', 'name__ic=ams'],
  ]);
});
