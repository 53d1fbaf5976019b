import { expect, test } from 'vitest';
import { firstOccupiedList } from '../netbox/adopt.js';
import { send } from '../netbox/api.js';
import { creatableEndpoints } from '../netbox/seed/endpoints.js';
import { CABLE_PATHS, CUSTOM_FIELDS, DEVICES, SECRETS, SITES, TENANTS } from '../netbox/seed/known.js';
import { live, raw } from './netbox.js';

const rows = async (pathAndQuery) => (await raw(pathAndQuery)).body.results;
const asRestricted = (path) => send({ url: live.url, token: live.restrictedToken }, `api/${path}`);

test('every creatable type has at least three rows', async () => {
  const endpoints = creatableEndpoints((await raw('schema/?format=json')).body);
  expect(endpoints.size).toBeGreaterThan(110);
  const sparse = [];
  for (const { type, path } of endpoints.values()) {
    const { count } = (await raw(`${path}?limit=1&brief=1`)).body;
    if (!(count >= 3)) sparse.push(`${type}: ${count}`);
  }
  expect(sparse).toEqual([]);
});

test('a NetBox with rows is not taken for an empty one', async () => {
  expect(await firstOccupiedList(live)).toMatch(/^circuits\//);
});

test('the named rows are there', async () => {
  expect(await rows('tenancy/tenants/?q=Dunder')).toMatchObject([TENANTS.dunder]);
  const [site] = await rows(`dcim/sites/?slug=${SITES.alpha.slug}`);
  expect(site.name).toBe(SITES.alpha.name);
  for (const name of Object.values(CUSTOM_FIELDS)) expect(site.custom_fields[name] ?? null, name).not.toBeNull();
  expect(await rows('extras/webhooks/?name=Chat')).toMatchObject([{ secret: SECRETS.webhook }]);
  expect(await rows(`core/object-changes/?action=delete&q=${SITES.deleted.name}`)).toHaveLength(1);
});

test('cable paths end where their names say', async () => {
  const port = async (name) => (await rows(`dcim/interfaces/?device=${DEVICES.router}&name=${name}`))[0];
  const complete = await port(CABLE_PATHS.complete);
  expect(complete.connected_endpoints).toMatchObject([{ device: { name: DEVICES.host } }]);
  expect((await raw(`dcim/interfaces/${complete.id}/trace/`)).body).toHaveLength(3);
  expect((await port(CABLE_PATHS.providerNetwork)).connected_endpoints_type).toBe('circuits.providernetwork');
  expect((await port(CABLE_PATHS.deadEnd)).connected_endpoints_reachable).toBe(false);
});

test("the restricted user sees one site's devices, and no prefixes", async () => {
  const devices = (await asRestricted('dcim/devices/')).body.results;
  expect(new Set(devices.map((device) => device.site.slug))).toEqual(new Set([SITES.alpha.slug]));
  expect((await asRestricted('ipam/prefixes/')).status).toBe(403);
});
