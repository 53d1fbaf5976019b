import { inRange, QUIRKS } from '@netbox-ts/catalog';
import { beforeAll, describe, expect, test } from 'vitest';
import { live, raw } from '../netbox.js';
import { CUSTOM, filled, get, valueAt } from '../placeholders.js';
import { joined, placed, unsorted } from '../placement-scenes.js';
import { contexts, links, loop, moves, orphaned, rearranged, spellings, staged, vlanGroups } from '../scenes.js';

async function idsAt(request) {
  const { status, body } = await get(request);
  return status === 200 ? body.results.map((row) => row.id) : undefined;
}

async function holds({ get: request, shows }) {
  if (shows === 'an error') return (await get(request)).status >= 400;
  if (shows.status) return (await get(request)).status === shows.status;
  if (shows.sends) return shows.sends in (await get(request)).body.results[0];
  if (shows.omits || shows.field) {
    const [row] = (await get(request)).body.results;
    expect(row).toBeDefined();
    const value = valueAt(row, shows.omits ?? shows.field);
    if (shows.omits) return value === undefined;
    return shows.isNotCountOf ? value !== (await idsAt(shows.isNotCountOf)).length : value === shows.is;
  }
  if (shows.sortedBy || shows.unsortedBy) {
    const values = (await get(request)).body.results.map((row) => valueAt(row, shows.sortedBy ?? shows.unsortedBy));
    expect(new Set(values).size).toBeGreaterThan(1);
    const sorted = values.toSorted((a, b) => (typeof a === 'number' ? a - b : a.localeCompare(b)));
    return (values.join() === sorted.join()) === Boolean(shows.sortedBy);
  }
  const ids = await idsAt(request);
  if (!ids) return false;
  if (shows.sameOrderAs) return ids.length > 1 && ids.join() === (await idsAt(shows.sameOrderAs)).join();
  if (shows === 'some rows') return ids.length > 0;
  if (shows === 'a row twice') return new Set(ids).size < ids.length;
  const other = await idsAt(shows.sameAs ?? shows.missesRowsOf ?? shows.includesRowsOf ?? request.split('?')[0]);
  // An empty list to compare with would prove nothing.
  expect(other?.length).toBeGreaterThan(0);
  if (shows === 'no row') return ids.length === 0;
  if (shows.missesRowsOf) return other.some((id) => !ids.includes(id));
  const includes = other.every((id) => ids.includes(id));
  return shows.includesRowsOf ? includes : includes && ids.every((id) => other.includes(id));
}

/** Rows that only these proofs want. */
const EXTRA = {
  'extras/custom-fields': { name: 'range', type: 'text', filter_logic: 'exact', object_types: ['ipam.rir'] },
  // From 4.6 a value that was never set is not stored, and only one that was cleared is null.
  'dcim/sites': { name: 'Cleared', slug: 'cleared', custom_fields: { [CUSTOM.integer]: null, [CUSTOM.text]: null } },
  'extras/tags': { name: 'Two types', slug: 'two-types', object_types: ['dcim.site', 'dcim.rack'] },
  'dcim/module-types': { model: 'rear-only', manufacturer: '<dcim/manufacturers#id>' },
  'dcim/rear-port-templates': { name: 'Rear', type: 'lc', module_type: '<dcim/module-types?model=rear-only#id>' },
};

beforeAll(async () => {
  const paths = [];
  for (const [list, row] of Object.entries(EXTRA)) {
    const { body } = await raw(`${list}/`, { method: 'POST', body: await filled(JSON.stringify(row)) });
    paths.unshift(`${list}/${body.id}/`);
  }
  return async () => {
    for (const path of paths) await raw(path, { method: 'DELETE' });
  };
});

beforeAll(() =>
  staged(moves, loop, contexts, vlanGroups, rearranged, links, placed, joined, unsorted, spellings, orphaned),
);

const provable = QUIRKS.filter(({ proof }) => inRange(live.version, proof.versions ?? {}));
const applies = (quirk) => inRange(live.version, quirk.versions ?? {});

describe('NetBox has each quirk of its version', () => {
  test.each(provable.filter(applies))('$id', async ({ proof }) => {
    expect(await holds(proof), JSON.stringify(proof)).toBe(true);
  });
});

describe('NetBox lacks each quirk of other versions', () => {
  test.each(provable.filter((quirk) => !applies(quirk)))('$id', async ({ proof }) => {
    expect(await holds(proof), JSON.stringify(proof)).toBe(false);
  });
});
