import { createModel, filterOf, relationsOf } from '@netbox-ts/catalog';
import { buildCatalog } from '@netbox-ts/catalog/build';
import { connect } from 'netbox-ts/live';
import { expect, test } from 'vitest';
import { live, raw } from '../netbox.js';

const netbox = await connect({ url: live.url, token: live.token });
const model = createModel(buildCatalog((await raw('schema/?format=json')).body, { netboxVersion: live.version }));
const types = model.labels.map((label) => model.type(label));
const idsOf = (rows) => rows.map(({ id }) => id);
const forwardOf = (type) =>
  [...relationsOf(type).values()].filter(({ direction, links }) => direction === 'forward' && !links[0].derived);
const totals = { proved: 0, withoutRows: 0 };

function linked(row, { field, typeField, target }) {
  return typeField && row[typeField] !== target ? [] : [row[field] ?? []].flat().map((value) => value.id ?? value);
}

// A backward relation follows the same link with the same filter, so this proves both ends.
test.each(types.filter((type) => forwardOf(type).length > 0).map((type) => [type.label, type]))(
  "each link of %s is found by its filter, as the rows' own fields have it",
  async (label, type) => {
    const fields = forwardOf(type).flatMap(({ links: [{ field, typeField }] }) =>
      typeField ? [field, typeField] : field,
    );
    const rows = await netbox.getAll(label, { fields: [...new Set(['id', ...fields])] });
    for (const relation of forwardOf(type)) {
      const { links, typeField, name } = relation;
      const named = new Set(rows.map((row) => row[typeField]).filter((each) => each && model.type(each)));
      expect(
        [...named].filter((each) => !links.some(({ target }) => target === each)),
        name,
      ).toEqual([]);
      // A relation to any type has the same filter for each, so a few of them are enough.
      for (const link of typeField ? links.filter(({ target }) => named.has(target)).slice(0, 9) : links) {
        const filter = filterOf(model, link);
        const [farId] = rows.flatMap((row) => linked(row, link));
        if (!filter) continue;
        totals[farId === undefined ? 'withoutRows' : 'proved']++;
        if (farId === undefined) continue;
        const filters = { [filter.key]: farId, ...(filter.typeKey && { [filter.typeKey]: link.target }) };
        const found = idsOf(await netbox.getAll(label, { filters, fields: ['id'] }));
        const truth = idsOf(rows.filter((row) => linked(row, link).includes(farId)));
        expect
          .soft(filter.finds === 'exact' ? found : found.filter((id) => truth.includes(id)), `${name} by ${filter.key}`)
          .toEqual(truth);
      }
    }
  },
);

test('the data holds nearly every link', () => {
  console.info(`Links with a filter on NetBox ${live.version}:`, totals);
  expect(totals.withoutRows).toBeLessThan(totals.proved / 10);
});
