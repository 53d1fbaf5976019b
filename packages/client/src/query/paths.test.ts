import { expect, test } from 'vitest';
import { shapeOf } from './paths.js';

test('a step that many paths share is followed once', () => {
  const [count, depth] = [6, 5];
  let looks = 0;
  const steps = Array.from({ length: depth }, () => ({ name: 'parent' }));
  const paths = Array.from({ length: count }, (_, at) => ({
    field: `field_${at}`,
    get steps() {
      looks++;
      return steps;
    },
  }));

  const { include } = shapeOf(paths);

  expect(include.parent.include.parent.include.parent.include.parent.include.parent).toEqual({
    fields: ['id', ...paths.map(({ field }) => field)],
    include: {},
  });
  expect(looks).toBeLessThan(5 * count * (depth + 1));
});

test('the targets of a relation to several types are kept apart', () => {
  const through = (target, field) => ({ field, steps: [{ name: 'scope', typeField: 'scope_type', target }] });
  const paths = [through('dcim.site', 'name'), through('dcim.region', 'slug'), through('dcim.site', 'status')];
  expect(shapeOf(paths)).toEqual({
    fields: ['id', 'scope_type'],
    include: {
      scope: {
        'dcim.site': { fields: ['id', 'name', 'status'], include: {} },
        'dcim.region': { fields: ['id', 'slug'], include: {} },
      },
    },
  });
});
