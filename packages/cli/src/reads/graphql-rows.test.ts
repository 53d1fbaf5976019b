import { expect, it } from 'vitest';
import { leafRows } from './graphql-rows.js';

it('gives every row the keys that the operation selects', async () => {
  const text = `query A { site_list { id } }
    query B { device_list { label: name ...Where ... on DeviceType { tags { slug } } } }
    fragment Where on DeviceType { rack { name } }`;
  const rows = [
    { label: 'a', rack: null, tags: [] },
    { label: 'b', rack: { name: 'R' }, tags: [{ slug: 'x' }, { slug: 'y' }] },
  ];
  const flat = [];
  for await (const row of leafRows(rows, text, 'B')) flat.push(row);
  expect(flat).toEqual([
    { label: 'a', 'rack.name': null, 'tags.slug': [] },
    { label: 'b', 'rack.name': 'R', 'tags.slug': ['x', 'y'] },
  ]);
});
