import { connect } from 'netbox-ts/live';
import { afterAll, describe, expect, test } from 'vitest';
import { live } from '../netbox.js';
import { Scratch } from '../scratch.js';
import { leaveLogAsFound, sql } from './log.js';

const netbox = await connect({ url: live.url, token: live.token });
const scratch = new Scratch();
let made = 0;
const add = (list: string) => scratch.add(list, { name: `${scratch.name}-${++made}`, slug: `${scratch.name}-${made}` });
const typesOf = ({ changes }) => changes.map((change) => change.changed_object_type);
const expired = { code: 'cursor_expired', message: expect.stringContaining('Start again') };

leaveLogAsFound();
afterAll(() => scratch.remove());

test('each change comes once: of one type, of several, or of all, and in pages', async () => {
  const { cursor, changes } = await netbox.changes();
  expect(changes).toEqual([]);
  for (const list of ['dcim/sites', 'extras/tags', 'dcim/regions', 'dcim/sites']) await add(list);
  const all = await netbox.changes({ cursor });
  expect(typesOf(all)).toEqual(['dcim.site', 'extras.tag', 'dcim.region', 'dcim.site']);
  expect(await netbox.changes({ cursor: all.cursor })).toMatchObject({ changes: [], hasMore: false });
  expect(typesOf(await netbox.changes({ cursor, objectType: 'extras.tag' }))).toEqual(['extras.tag']);
  const some = { objectType: ['dcim.sites', 'dcim.region'], fields: ['changed_object_type'], limit: 2 };
  const first = await netbox.changes({ ...some, cursor });
  const second = await netbox.changes({ ...some, cursor: first.cursor });
  expect([first, second].map(({ changes: rows, hasMore }) => [rows.flatMap(Object.values), hasMore])).toEqual([
    [['dcim.site', 'dcim.region'], true],
    [['dcim.site'], false],
  ]);
});

test('a cursor of another server, and text that is no cursor, are refused', async () => {
  const { cursor } = await netbox.changes();
  const other = await connect({ url: live.url.replace('127.0.0.1', 'localhost'), token: live.token });
  await expect(other.changes({ cursor })).rejects.toMatchObject(expired);
  for (const wrong of ['', 17, cursor.slice(0, 40)])
    await expect(netbox.changes({ cursor: wrong })).rejects.toMatchObject({ code: 'refused' });
  await expect(netbox.changes({ fields: ['nope'] })).rejects.toMatchObject({ code: 'refused' });
});

describe.runIf(live.databaseUrl)('with entries out of sight', () => {
  /** Takes entries out of the log, as if they had not committed or had been pruned, and gives the way to put them back. */
  async function hide(where: string): Promise<() => Promise<unknown>> {
    await sql(
      `create table held_entries as select * from core_objectchange where ${where}; delete from core_objectchange where id in (select id from held_entries)`,
    );
    return () => sql('insert into core_objectchange select * from held_entries; drop table held_entries');
  }
  const newest = async (): Promise<number> => Number((await sql('select max(id) from core_objectchange'))[0]);

  test.each([
    ['after the cursor', true],
    ['before the first cursor', false],
  ])('a transaction that began %s and commits late is not skipped', async (_when, isLater) => {
    let { cursor } = await netbox.changes();
    await add('extras/tags');
    const commit = await hide(`id = ${await newest()}`);
    await add('dcim/regions');
    ({ cursor } = await netbox.changes(isLater ? { cursor, objectType: 'extras.tag' } : {}));
    ({ cursor } = await netbox.changes({ cursor }));
    await commit();
    const late = await netbox.changes({ cursor, objectType: 'extras.tag' });
    expect(typesOf(late)).toEqual(['extras.tag']);
    expect(typesOf(await netbox.changes({ cursor: late.cursor }))).toEqual([]);
  });

  test('pruning is harmless until it passes the cursor, and a watch outlives that', async () => {
    await add('extras/tags');
    const [{ cursor }, last] = [await netbox.changes(), await newest()];
    const watch = await netbox.watch('extras.tag', { fields: ['name'] });
    for (const _ of [1, 2]) await add('extras/tags');
    let restore = await hide(`id <= ${last}`);
    expect((await netbox.changes({ cursor }).finally(restore)).changes).toHaveLength(2);
    restore = await hide(`id <= ${last + 1}`);
    try {
      await expect(netbox.changes({ cursor })).rejects.toMatchObject(expired);
      expect((await watch.refresh()).added).toHaveLength(2);
    } finally {
      await restore();
    }
  });

  test('a restored database is noticed, also once it has given the same ids again', async () => {
    await add('extras/tags');
    const [{ cursor }, last] = [await netbox.changes(), await newest()];
    await sql(
      `delete from core_objectchange where id = ${last}; select setval(pg_get_serial_sequence('core_objectchange', 'id'), ${last - 1})`,
    );
    await expect(netbox.changes({ cursor })).rejects.toMatchObject(expired);
    await add('extras/tags');
    await expect(netbox.changes({ cursor })).rejects.toMatchObject(expired);
  });
});
