import { diffChange } from 'netbox-ts';
import { describe, expect, test } from 'vitest';
import { DEVICES, SECRETS, SITES, TENANTS, USERS } from '../netbox/seed/known.js';
import { failureOf, valuesOf } from './helpers.js';

export function methodTests(clients) {
  describe('getObjects', () => {
    test('gives a page with only the chosen fields', async () => {
      const page = await clients.admin.getObjects('dcim.site', {
        filters: { slug: SITES.alpha.slug },
        fields: ['name'],
      });
      expect(page).toEqual({ count: 1, results: [{ name: SITES.alpha.name }], nextOffset: null, warnings: [] });
    });

    test('pages through a sort with ties, each row once', async () => {
      const seen = [];
      for (let offset = 0; offset !== null; ) {
        const page = await clients.admin.getObjects('dcim.interface', {
          ordering: 'type',
          fields: ['id'],
          limit: 40,
          offset,
        });
        seen.push(...page.results.map(({ id }) => id));
        offset = page.nextOffset;
      }
      expect(seen.length).toBeGreaterThan(80);
      expect(seen.sort()).toEqual(await valuesOf(clients.admin, 'dcim.interface', {}, 'id'));
    });

    test('sorts by a count that is not selected', async () => {
      const { results } = await clients.admin.getObjects('dcim.site', {
        ordering: '-device_count',
        fields: ['slug'],
        limit: 1,
      });
      expect(results).toEqual([{ slug: SITES.alpha.slug }]);
    });

    test('gives brief rows', async () => {
      const { results } = await clients.admin.getObjects('dcim.sites', {
        filters: { slug: SITES.alpha.slug },
        brief: true,
      });
      expect(Object.keys(results[0]).sort()).toEqual(['description', 'display', 'id', 'name', 'slug', 'url']);
    });

    test('counts and pages distinct rows where NetBox repeats them', async () => {
      const { untagged_vlan } = await clients.admin.getOne('dcim.interface', {
        filters: { device: DEVICES.router, name: 'eth0' },
        fields: ['untagged_vlan'],
      });
      const filters = { vlan_id: untagged_vlan.id };
      const ids = await valuesOf(clients.admin, 'dcim.interface', filters, 'id');
      expect(new Set(ids).size).toBe(ids.length);
      expect(await clients.admin.count('dcim.interface', { filters })).toBe(ids.length);
      const second = await clients.admin.getObjects('dcim.interface', {
        filters,
        fields: ['name'],
        limit: 1,
        offset: 1,
      });
      expect(second.results).toHaveLength(1);
      expect(second.results[0].name).not.toBe('eth0');
    });
  });

  describe('single objects', () => {
    test('getOne and getById agree, and nested counts are gone', async () => {
      const { id } = await clients.admin.getOne('tenancy.tenant', {
        filters: { slug: TENANTS.dunder.slug },
        fields: ['id'],
      });
      const tenant = await clients.admin.getById('tenancy.tenant', id);
      expect(tenant.name).toBe(TENANTS.dunder.name);
      expect(tenant.site_count).toBeGreaterThan(0);
      expect(tenant.group).toHaveProperty('slug');
      expect(tenant.group).not.toHaveProperty('tenant_count');
    });

    test('none, several and a missing id each say so', async () => {
      const one = (name) => failureOf(clients.admin.getOne('dcim.device', { filters: { name }, fields: ['id'] }));
      expect(await one('no-such-device')).toMatchObject({
        code: 'not_found',
        message: expect.stringContaining("name: 'no-such-device'"),
      });
      const key = await failureOf(
        clients.admin.getOne('users.token', { filters: { key: 'no-such-key' }, fields: ['id'] }),
      );
      expect(key.message).toContain('matches (key)');
      expect((await one(DEVICES.duplicateName)).code).toBe('multiple_results');
      expect((await failureOf(clients.admin.getById('dcim.device', 99_999))).code).toBe('not_found');
    });
  });

  describe('changelogs', () => {
    test('tells who changed an object, newest first', async () => {
      const { id } = await clients.admin.getOne('dcim.site', { filters: { slug: SITES.renamed.slug }, fields: ['id'] });
      const { results } = await clients.admin.changelogs({ objectType: 'dcim.sites', objectId: id });
      expect(results.at(-1).action.value).toBe('create');
      expect(new Set(results.map((change) => `${change.changed_object_type} ${change.changed_object_id}`))).toEqual(
        new Set([`dcim.site ${id}`]),
      );
      const rename = results.find((change) => diffChange(change).some(({ field }) => field === 'name'));
      expect(rename.user_name).toBe(USERS.operator);
    });

    test('takes filters beside the type, and holds to fields', async () => {
      const { results } = await clients.admin.changelogs({
        objectType: 'dcim.site',
        filters: { action: 'delete' },
        fields: ['prechange_data'],
        ordering: 'time',
      });
      expect(results).toContainEqual({ prechange_data: expect.objectContaining({ name: SITES.deleted.name }) });
    });
  });

  describe('search', () => {
    test('finds a tenant by a part of its name, with a total for each type', async () => {
      const { results, failures } = await clients.admin.search('Dunder', { fields: ['name'] });
      expect(results['tenancy.tenant']).toMatchObject({ count: 1, results: [{ name: TENANTS.dunder.name }] });
      expect(Object.keys(results)).toHaveLength(23);
      expect(results['ipam.ipaddress'].count).toBe(0);
      expect(failures).toEqual([]);
    });

    test('never lets a failure read as no match', async () => {
      const options = { objectTypes: ['tenancy.tenant', 'ipam.vlan'], fields: ['id'] };
      const error = await failureOf(clients.restricted.search('Dunder', options));
      expect([error.code, ...error.issues.map(({ key }) => key)]).toEqual(['search_failed', 'ipam.vlan']);
      const { results, failures } = await clients.restricted.search('Dunder', { ...options, partial: true });
      expect(Object.keys(results)).toEqual(['tenancy.tenant']);
      expect(failures.map(({ objectType, error }) => [objectType, error.code])).toEqual([['ipam.vlan', 'forbidden']]);
    });
  });

  test('describe lists fields, filters, notes and the custom fields that the token may see', async () => {
    const site = await clients.admin.describe('dcim.site');
    expect(site.fields).toContainEqual({ name: 'tenant', kind: 'object', target: 'tenancy.tenant', sortable: true });
    expect(site.filters.find(({ name }) => name === 'tenant')).toMatchObject({
      takesNull: true,
      lookups: ['n'],
      target: { by: 'slug' },
    });
    expect(site.customFields.find(({ name }) => name === 'environment')).toMatchObject({
      filters: ['', '__n', '__ic', '__nic', '__empty'].map((lookup) => `cf_environment${lookup}`),
      note: expect.stringContaining('substrings'),
    });
    expect((await clients.restricted.describe('dcim.site')).customFields).toEqual([]);
  });

  test('redactSecrets masks a secret, and refuses to filter by it', async () => {
    const read = async (netbox) =>
      JSON.stringify(await netbox.getAll('wireless.wirelesslan', { fields: ['auth_psk'] }));
    expect(await read(clients.admin)).toContain(SECRETS.wirelessPsk);
    expect(await read(clients.redacting)).not.toContain(SECRETS.wirelessPsk);
    const error = await failureOf(clients.redacting.count('wireless.wirelesslan', { filters: { auth_psk__isw: 's' } }));
    expect(error.issues[0].key).toBe('auth_psk__isw');
  });
}
