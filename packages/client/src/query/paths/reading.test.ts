import { expect, test } from 'vitest';
import { selectionOf } from './reading.js';

const type = { fields: { has: () => true }, model: { type: () => type } };

test('a step that many paths share is followed once', () => {
  const [count, depth] = [6, 5];
  let looks = 0;
  const hops = Array.from({ length: depth }, () => ({ relation: { name: 'parent' }, link: {} }));
  const paths = Array.from({ length: count }, (_, at) => ({
    fields: [`field_${at}`],
    get hops() {
      looks++;
      return hops;
    },
  }));

  const { include } = selectionOf(type, paths);

  expect(include.parent.include.parent.include.parent.include.parent.include.parent).toEqual({
    fields: ['id', ...paths.flatMap(({ fields }) => fields)],
  });
  expect(looks).toBeLessThan(8 * count * (depth + 1));
});

test('the targets of a relation to several types are kept apart', () => {
  const relation = { name: 'scope', typeField: 'scope_type' };
  const through = (target, field) => ({ fields: [field], hops: [{ relation, link: { target } }] });
  const paths = [through('dcim.site', 'name'), through('dcim.region', 'slug'), through('dcim.site', 'status')];
  expect(selectionOf(type, paths)).toEqual({
    fields: ['id', 'scope_type'],
    include: {
      scope: { 'dcim.site': { fields: ['id', 'name', 'status'] }, 'dcim.region': { fields: ['id', 'slug'] } },
    },
  });
});
