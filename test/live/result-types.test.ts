import { join } from 'node:path';
import { generate } from 'netbox-ts/codegen';
import { beforeAll, describe, expect, it } from 'vitest';
import { readEveryForm, typeErrors } from '../codegen/rows.js';
import { scratchFolders } from '../codegen/scratch.js';
import { live } from './netbox.js';

const folder = scratchFolders();
const connection = { url: live.url, token: live.token };
const own = folder();
const reads = [];

beforeAll(async () => {
  await generate({ ...connection, out: own });
  const { createClient, objectTypes } = await import(join(own, 'index.ts'));
  const netbox = createClient(connection);
  for (const type of objectTypes) reads.push(...(await readEveryForm(netbox, type)));
  await netbox.close();
});

describe('every row, whole, brief and selected, with what is nested in it', () => {
  it('is read for every type but scripts', () => {
    const empty = reads.filter(({ rows }) => rows.length === 0).map(({ type }) => type);
    expect(empty.filter((type) => !type.startsWith('extras.script'))).toEqual([]);
  });

  it('has the type generated from this NetBox, custom fields included', () => {
    expect(typeErrors(reads, './index.js', own)).toEqual([]);
  });

  it('has the bundled type of its version', () => {
    expect(typeErrors(reads, `netbox-ts/v${live.version.split('.', 2).join('.')}`, folder())).toEqual([]);
  });

  it('would be caught with a wrong value, a missing field or a nested count', () => {
    const site = reads.find(({ type }) => type === 'dcim.site').rows.find((row) => row.region);
    const rows = [
      { ...site, name: null },
      { ...site, slug: undefined },
      { ...site, region: { ...site.region, site_count: 0 } },
      { ...site, custom_fields: { ...site.custom_fields, floor_count: 'three' } },
    ];
    expect(typeErrors([{ type: 'dcim.site', options: {}, rows }], './index.js', own)).toHaveLength(rows.length);
  });
});
