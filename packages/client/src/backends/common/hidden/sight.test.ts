import { expect, test } from 'vitest';
import { lasting } from './lasting.js';
import { PERMISSION, sightFrom } from './sight.js';

const TYPE = 'ipam.prefix';
const [ME, OTHER, GROUP] = [{ userIds: [1] }, { userIds: [2] }, { hasGroups: true }];
const free = (type, holder) => ({ types: [type], userIds: [], hasGroups: false, isConstrained: false, ...holder });
const limited = (type, holder) => ({ ...free(type, holder), isConstrained: true });
const LIST = free(PERMISSION, ME);

test.each([
  ['no permissions can be read', [], 1, 'unknown'],
  ['its own has constraints', [LIST, limited(TYPE, ME), free(TYPE, OTHER)], 1, 'some'],
  ['one of its own has none', [limited(TYPE, ME), free(TYPE, ME)], 1, 'all'],
  ["only another's has constraints", [LIST, free(TYPE, GROUP), limited(TYPE, OTHER)], 1, 'all'],
  ["every group's has constraints", [LIST, limited(TYPE, GROUP)], 1, 'some'],
  ['a group may lift its constraints', [LIST, limited(TYPE, ME), free(TYPE, GROUP)], 1, 'unknown'],
  ["nobody's has constraints", [LIST, free(TYPE, OTHER)], undefined, 'all'],
  ['its user is not known', [LIST, limited(TYPE, ME)], undefined, 'unknown'],
  ['it may read only some permissions', [limited(PERMISSION, ME), free(TYPE, GROUP)], 1, 'unknown'],
  ['what lets it read permissions is hidden', [limited(TYPE, ME)], 1, 'unknown'],
])('what a token sees when %s', (_case, permissions, userId, sight) => {
  expect(sightFrom({ permissions, userId }, TYPE)).toBe(sight);
});

test.each([
  ['deletes', (step) => 100 - step],
  ['adds', (step) => step],
  ['adds and deletes by turns', (step) => step % 2],
  ['deletes and adds by turns', (step) => (step + 1) % 2],
])('a gap lasts only if a row is hidden, though a writer %s after every request', async (_case, rowsAt) => {
  const gapsWith = (hidden) => {
    let step = 0;
    return lasting(['rack'], async (suspects, inTurn) => {
      const [counted, seen] = await inTurn(
        async () => rowsAt(step++) + hidden,
        async () => rowsAt(step++),
      );
      return seen < counted ? suspects : [];
    });
  };
  expect([await gapsWith(0), await gapsWith(2)]).toEqual([[], ['rack']]);
});
