// format-1 holds what the first release wrote for NetBox 4.3.3, cut down to sites and tenants. Users have such folders
// in their repositories, so it is never rewritten: a new format gets a folder beside it.
import { fileURLToPath } from 'node:url';
import { diff, generate } from 'netbox-ts/codegen';
import { defineNetBox } from 'netbox-ts/core';
import { describe, expect, it } from 'vitest';
import { compile } from '../codegen/compile.js';
import { contentsOf, scratchFolders, sourcesIn } from '../codegen/scratch.js';
import { writeSmallSnapshot } from '../codegen/small-schema.js';
import { catalog } from './format-1/module/catalog.js';
import { createClient, objectTypes } from './format-1/module/index.js';

const folder = scratchFolders();
const stored = (name) => fileURLToPath(new URL(`format-1/${name}`, import.meta.url));

describe('format 1', () => {
  it('opens as a snapshot', async () => {
    const out = folder();
    const result = await generate({ from: stored('snapshot'), out });
    expect([result.netboxVersion, result.objectTypes]).toEqual(['4.3.3', ['dcim.site', 'tenancy.tenant']]);
    expect(contentsOf(out)['objects.ts']).toMatch(/tier: .*"gold"/);
    expect(contentsOf(out)['graphql.ts']).toContain('SiteType');
    const plain = await writeSmallSnapshot(folder());
    expect((await diff(plain, stored('snapshot'))).changes['dcim.site'].fields.added).toEqual(['custom_fields.tier']);
  });

  it('compiles as a generated folder', () => {
    expect(compile(sourcesIn(stored('module')))).toEqual([]);
  });

  it('runs as a generated folder', async () => {
    const urls = [];
    const fetch = async (input) => {
      urls.push(new URL(new Request(input).url));
      return Response.json({ detail: 'Invalid token' }, { status: 403 });
    };
    const netbox = createClient({ url: 'localhost:1', token: 'unused', schema: 'bundled', fetch });
    expect(objectTypes).toEqual(['dcim.site', 'tenancy.tenant']);
    await expect(netbox.count('dcim.site', { filters: { name__contains: 'a' } })).rejects.toThrow('name__ic');
    await expect(netbox.graphql('{ site_list { nme } }')).rejects.toMatchObject({ code: 'refused' });
    await expect(netbox.count('dcim.site', { filters: { name__ic: 'a' } })).rejects.toMatchObject({ status: 403 });
    expect(urls.map((url) => [url.pathname, url.searchParams.get('name__ic')])).toEqual([['/api/dcim/sites/', 'a']]);
  });
});

it('refuses a generated folder of a later format', () => {
  expect(() => defineNetBox({ catalog: { ...catalog, format: 2 } })).toThrow(/format 2/);
});
