import { describe, expect, test } from 'vitest';
import { DEVICES, IPAM, SITES, TAGS } from '../netbox/seed/known.js';
import { failureOf, valuesOf } from './helpers.js';

export function valueTests(clients) {
  const names = (type, filters, field) => valuesOf(clients.admin, type, filters, field);
  const fixOf = async (type, filters, netbox = clients.admin) =>
    (await failureOf(netbox.count(type, { filters }))).issues[0].fix;

  describe('values', () => {
    test("'null' and its negation share out the rows", async () => {
      const rows = await clients.admin.getAll('dcim.device', { fields: ['id', 'tenant', 'airflow'] });
      const idsWhere = (holds) =>
        rows
          .filter(holds)
          .map(({ id }) => id)
          .sort();
      expect(await names('dcim.device', { tenant_id: 'null' }, 'id')).toEqual(idsWhere((row) => !row.tenant));
      expect(await names('dcim.device', { tenant_id__n: 'null' }, 'id')).toEqual(idsWhere((row) => row.tenant));
    });

    test("'null' on a choice finds every unset row", async () => {
      const rows = await clients.admin.getAll('dcim.powerport', { fields: ['id', 'type'] });
      const unset = rows.filter(({ type }) => !type).map(({ id }) => id);
      expect(unset).not.toEqual([]);
      expect(await names('dcim.powerport', { type: 'null' }, 'id')).toEqual(unset.sort());
    });

    test('a negation ignores case where its filter does', async () => {
      expect(await names('dcim.device', { name: 'ALPHA-RTR1' })).toEqual([DEVICES.router]);
      expect(await names('dcim.device', { name__n: 'ALPHA-RTR1' })).not.toContain(DEVICES.router);
    });

    test('two tags mean both', async () => {
      expect(await names('dcim.site', { tag: [TAGS.gold, TAGS.monitored] })).toEqual([SITES.alpha.name]);
    });

    test('addresses are found in any spelling', async () => {
      expect(await names('ipam.ipaddress', { address: '2001:0DB8:0:0:0:0:0:A' }, 'address')).toEqual([
        IPAM.ipv6Address,
      ]);
      expect(await names('ipam.prefix', { contains: '10.9.9.9' }, 'prefix')).toContain(IPAM.hostPrefix);
      expect(await names('dcim.macaddress', { mac_address__ic: '0000.5e00.53ff' }, 'mac_address')).toContain(
        IPAM.duplicateMac,
      );
    });

    test('a content type goes by name, also where NetBox wants its id', async () => {
      const types = await names('ipam.ipaddress', { assigned_object_type: 'dcim.interface' }, 'assigned_object_type');
      expect(new Set(types)).toEqual(new Set(['dcim.interface']));
      expect(await fixOf('ipam.prefix', { scope_type: 'dicm.site' })).toContain('dcim.site');
    });

    test("an ASN range's start is not taken for the cursor", async () => {
      expect(await names('ipam.asnrange', { start: IPAM.asnRange.start })).toEqual([IPAM.asnRange.name]);
    });

    test('unchecked parameters are sent', async () => {
      expect(
        await clients.admin.count('dcim.site', { unchecked: { slug: [SITES.alpha.slug, SITES.bravo.slug] } }),
      ).toBe(2);
    });

    test('surprises are in the warnings', async () => {
      const warningsOf = async (type, filters) =>
        (await clients.admin.getObjects(type, { filters, fields: ['id'], limit: 1 })).warnings.join();
      expect(await warningsOf('dcim.cable', { length__gt: 10 })).toContain('whatever its unit');
      expect(await warningsOf('dcim.site', { name: 'a,b' })).toContain('give a list');
    });
  });

  describe('names that point at other objects', () => {
    test("NetBox's 400 gains the working form", async () => {
      const error = await failureOf(clients.admin.getAll('dcim.device', { filters: { site: SITES.bravo.name } }));
      expect([error.code, error.status]).toEqual(['bad_request', 400]);
      expect(error.message).toContain(`site: '${SITES.bravo.slug}'`);
      expect(await fixOf('dcim.device', { site: 'alpha-stie' })).toContain(SITES.alpha.slug);
      expect(await fixOf('dcim.device', { status: 'Active' })).toContain('active');
      expect(await fixOf('ipam.prefix', { vrf: IPAM.vrf.name })).toContain(IPAM.vrf.rd);
    });

    test('a name that NetBox does not check is looked up', async () => {
      expect(await fixOf('dcim.cable', { site: SITES.alpha.name })).toContain(SITES.alpha.slug);
      expect(await fixOf('dcim.cable', { site: [SITES.alpha.slug, SITES.bravo.name] })).toContain(SITES.bravo.slug);
      expect(await fixOf('dcim.cable', { location: 'hall-a' })).toContain('Hall A');
      expect(await fixOf('ipam.ipaddress', { device: 'ALPHA-RTR1' })).toContain(DEVICES.router);
      expect((await failureOf(clients.admin.getAll('ipam.ipaddress', { filters: { device_id: 99_999 } }))).code).toBe(
        'refused',
      );
    });

    test('an empty answer for a name that exists stands', async () => {
      expect(await clients.admin.count('ipam.ipaddress', { filters: { device: DEVICES.duplicateName } })).toBe(0);
    });

    test('a token that may not look the name up still gets the rejection', async () => {
      expect(await fixOf('dcim.device', { role: 'Router' }, clients.restricted)).toContain('slug');
    });
  });
}
