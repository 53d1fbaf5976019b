import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { loadSnapshot } from '../../../codegen/src/snapshot/source.js';
import { buildCatalog } from './build/build.js';
import { createModel, QUIRKS, SchemaError } from './index.js';

const schemas = fileURLToPath(new URL('../../../schemas/', import.meta.url));
const versions = readdirSync(schemas).filter((name) => /^\d/.test(name));
const snapshots = Object.fromEntries(
  await Promise.all(versions.map(async (name) => [name, await loadSnapshot(schemas + name, {})])),
);
const modelOf = ({ openapi, facts }) => createModel(buildCatalog(openapi, facts));

describe.each(versions)('NetBox %s', (version) => {
  const { openapi, facts } = snapshots[version];
  const model = modelOf(snapshots[version]);

  test('every declared filter is accepted, or refused by a quirk', () => {
    const paging = /^(limit|offset|ordering|fields|omit|brief|start)$/;
    const lost = model.labels.flatMap((label) => {
      const { endpoint, filters, refused } = model.type(label);
      const names = openapi.paths[`/api/${endpoint}/`].get.parameters.map(({ name }) => name);
      return names
        .filter((name) => !paging.test(name) && !filters.has(name) && !refused.get(name)?.fix)
        .map((name) => `${label} ${name}`);
    });
    expect(lost).toEqual([]);
  });

  test('relations that rows hold as bare ids point at the right type', () => {
    expect(model.type('ipam.vlantranslationrule').filters.get('policy').target).toEqual({
      type: 'ipam.vlantranslationpolicy',
      by: 'name',
    });
    expect(model.type('extras.script').filters.get('module_id')).not.toHaveProperty('target');
    expect(model.type('dcim.interface').filters.get('module_id').target.type).toBe('dcim.module');
  });

  test("the labels follow from the document alone, and are the instance's own", () => {
    expect(modelOf({ openapi, facts: { netboxVersion: facts.netboxVersion } }).labels).toEqual(model.labels);
    expect(facts.objectTypes.map(({ label }) => label)).toEqual(expect.arrayContaining(model.labels));
  });
});

test('NetBox 4.3.3 has 126 object types, each also under its endpoint', () => {
  const model = modelOf(snapshots['4.3']);
  expect(model.labels).toHaveLength(126);
  for (const name of ['ipam.ip_addresses', 'ipam.ip-addresses']) expect(model.type(name).label).toBe('ipam.ipaddress');
  expect(model.type('constructor')).toBeUndefined();
});

test('paths under a base path give the same catalog', () => {
  const { openapi, facts } = snapshots['4.3'];
  const paths = Object.fromEntries(Object.entries(openapi.paths).map(([path, item]) => [`/netbox${path}`, item]));
  expect(buildCatalog({ ...openapi, paths }, facts)).toEqual(buildCatalog(openapi, facts));
});

test('a document that makes no sense is an error that names the place', () => {
  const { openapi, facts } = snapshots['4.3'];
  const { Site: _, ...rest } = openapi.components.schemas;
  expect(() => buildCatalog({ ...openapi, components: { schemas: rest } }, facts)).toThrow(/PaginatedSiteList.*Site/);
  expect(() => buildCatalog('<html>', facts)).toThrow(SchemaError);
  expect(() => createModel({ ...buildCatalog(openapi, facts), format: 99 })).toThrow(/format 99/);
});

test('quirks have distinct ids, and name only real types', () => {
  expect(new Set(QUIRKS.map(({ id }) => id)).size).toBe(QUIRKS.length);
  const labels = new Set(Object.values(snapshots).flatMap((snapshot) => modelOf(snapshot).labels));
  expect(QUIRKS.flatMap(({ types = [] }) => types).filter((label) => !labels.has(label))).toEqual([]);
});
