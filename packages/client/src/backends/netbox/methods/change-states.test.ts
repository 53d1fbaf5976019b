import { expect, test } from 'vitest';
import { diffChange } from '../../common/change-diff.js';
import { nameIn } from './change-name.js';
import { fillStates } from './change-states.js';

const entry = (id, object, before, after, action = 'update') => ({
  id,
  action: { value: action },
  changed_object_type: 'dcim.device',
  changed_object_id: object,
  prechange_data: before,
  postchange_data: after,
});

function readerOf(log) {
  const read = async ({ filters, ordering, limit }) => {
    read.requests++;
    const { changed_object_id: objects, id__lt = Infinity, id__gt = 0 } = filters;
    const rows = log.filter((row) => objects.includes(row.changed_object_id) && row.id < id__lt && row.id > id__gt);
    const results = (ordering === 'id' ? rows : rows.toReversed()).slice(0, limit);
    return { results, nextOffset: rows.length > limit ? limit : null };
  };
  read.requests = 0;
  return read;
}

test('a missing snapshot comes from the neighbouring entry of the same object', async () => {
  const busy = Array.from({ length: 100 }, (_, at) => entry(at + 2, 2, { a: at }, { a: at + 1 }));
  const page = [entry(200, 1, null, { a: 'x' }), entry(201, 2, {}, { a: 'y' }), entry(202, 2, { a: 'y' }, null)];
  const log = [entry(1, 1, null, { a: 0 }, 'create'), ...busy, ...page, entry(203, 2, { a: 'z' }, null, 'delete')];
  const read = readerOf(structuredClone(log));
  expect(await fillStates(page, read)).toEqual([]);
  expect(page.flatMap(diffChange).map(({ before, after }) => [before, after])).toEqual([
    [0, 'x'],
    [100, 'y'],
    ['y', 'z'],
  ]);
  expect(read.requests).toBe(3);
});

test('whole entries cost no request', async () => {
  const read = readerOf([]);
  await fillStates([entry(1, 1, null, { a: 0 }, 'create'), entry(2, 1, { a: 0 }, { a: 1 })], read);
  expect(read.requests).toBe(0);
});

test('without a neighbour the state is not known, and never null', async () => {
  const page = [entry(5, 1, null, { a: 1 }), entry(6, 2, { a: 1 }, {})];
  expect(await fillStates(page, readerOf(page))).toEqual(page);
  expect(page.flatMap(diffChange)).toStrictEqual([
    { field: 'a', before: undefined, after: 1, unknown: 'before' },
    { field: 'a', before: 1, after: undefined, unknown: 'after' },
  ]);
});

test.each([
  ['virtualization.vminterface', 'Virtualization | interface eth0', 'eth0'],
  ['dcim.interfacetemplate', 'DCIM | interface template a | b', 'a | b'],
  ['circuits.circuittermination', 'Circuits | circuit termination C1: Termination A', 'C1: Termination A'],
  ['dcim.site', 'DCIM | Standort Bern', 'Standort Bern'],
])('the name of a %s is read from %s', (changed_object_type, text, name) => {
  const change = { changed_object_type, action: { label: 'Deleted' }, user_name: 'ann' };
  expect(nameIn({ ...change, display: `${text} deleted by ann` })).toBe(name);
});
