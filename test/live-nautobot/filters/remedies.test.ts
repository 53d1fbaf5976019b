import { afterAll, describe, expect, test } from 'vitest';
import { TOKENS } from '../../nautobot/known.js';
import { client } from '../client.js';
import { raw } from '../nautobot.js';
import { Scratch } from '../scratch.js';

const nautobot = await client();
const vlan = (await raw('extras/relationship-associations/?relationship=serves&limit=1')).body.results[0]
  .destination_id;
const scratch = new Scratch();
afterAll(() => scratch.remove());

const valuesOf = async (type, field, filters) =>
  (await nautobot.getAll(type, { filters, fields: [field] })).map((row) => row[field]).sort();
const rawCount = async (path) => (await raw(`${path}&limit=1`)).body.count;
const adviceFor = (type, filters) =>
  nautobot.count(type, { filters }).then(
    (count) => `It counted ${count}.`,
    (error) => error.message,
  );

describe.concurrent('the right rows', () => {
  test.each([
    [{ cf_tier: ['basic', 'premium'] }, [100, 300]],
    [{ cf_tier__n: ['basic', 'premium'] }, [200, 400, 500]],
    [{ AND: [{ cf_cost__n: 90 }, { cf_cost__n: 0 }] }, [200, 400, 500]],
    [{ cf_contract: 'null' }, [300, 400, 500]],
    [{ cf_contract__n: 'gold' }, [300, 400, 500]],
    [{ cf_carries__isnull: false }, [100, 200]],
    [{ cf_cost__lt: 100 }, [100, 300]],
    [{ cf_remark: 'slow' }, [100]],
    [{ cf_tested: '2024-03-01T11:00:00-01:00' }, [100, 300]],
    [{ install_date: ['2023-09-15', '2021-05-01'] }, [100, 200]],
    [{ install_date__n: ['2023-09-15', '2021-05-01'] }, [300, 400, 500]],
    [{ install_date: ['null', '2021-05-01'] }, [100, 300, 400, 500]],
  ])('circuits with %j', async (filters, numbers) => {
    expect(await valuesOf('circuits.circuit', 'cid', filters)).toEqual(numbers.map((number) => `C-${number}`));
  });

  test.each([
    ['dcim.device', { face: 'null' }, 'dcim/devices/?face__n=front&face__n=rear'],
    ['dcim.device', { serial__n: 'null' }, 'dcim/devices/?serial__re=.'],
    ['dcim.device', { NOT: { serial: 'sn000' } }, 'dcim/devices/?serial__nie=sn000'],
    ['dcim.interface', { ip_addresses: '10.0.0.254' }, 'dcim/interfaces/?ip_addresses=10.0.0.254/24'],
    ['ipam.prefix', { within: '::/0' }, 'ipam/prefixes/?ip_version=6'],
    ['ipam.ipaddress', { address: ['10.0.0.1/32', '10.0.0.2/24'] }, 'ipam/ip-addresses/?address=10.0.0.2'],
    ['vpn.vpnphase1policy', { dh_group: ['1', '19'] }, 'vpn/vpn-phase-1-policies/?dh_group=19'],
    ['circuits.circuit', { location__n: 'null' }, 'circuits/circuits/?location__isnull=false'],
  ])('%s with %j', async (type, filters, path) => {
    const wanted = await rawCount(path);
    expect(wanted).toBeGreaterThan(0);
    expect(await nautobot.count(type, { filters })).toBe(wanted);
  });

  test("'null' on a relationship", async () => {
    const related = await rawCount('extras/relationship-associations/?relationship=handoff');
    expect(await nautobot.count('circuits.circuit', { filters: { cr_handoff__destination: 'null' } })).toBe(
      5 - related,
    );
  });

  test("'null' on a VRF's virtual machines leaves out one that also has a device", async () => {
    const { results } = (await raw('ipam/vrfs/?exclude_m2m=false')).body;
    const without = results.filter((vrf) => vrf.virtual_machines.length === 0).map(({ id }) => id);
    expect(without.length).toBeLessThan(results.length);
    expect(await valuesOf('ipam.vrf', 'id', { virtual_machines: 'null' })).toEqual(without.sort());
  });

  test('prefixes sort by prefix', async () => {
    const { results } = await nautobot.getObjects('ipam.prefix', { ordering: '-prefix', fields: ['prefix'], limit: 3 });
    expect(results.map(({ prefix }) => prefix)).toEqual(['2001:db8:1::/64', '2001:db8::/32', '10.0.9.0/31']);
  });
});

test("a device's id finds its own components, though it has no name", async () => {
  const { device_type, role, status, location } = (await raw('dcim/devices/?name=gateway&limit=1')).body.results[0];
  const ids = { device_type: device_type.id, role: role.id, status: status.id, location: location.id };
  const { id } = await scratch.add('dcim/devices', ids);
  await scratch.add('dcim/console-ports', { device: id, name: scratch.name });
  expect(await rawCount(`dcim/console-ports/?device=${id}`)).toBe(0);
  expect(await valuesOf('dcim.consoleport', 'name', { device: id })).toContain(scratch.name);
  await scratch.remove();
});

describe.concurrent('the working form', () => {
  test.each([
    ['ipam.prefix', { vrfs: 'blue' }, /takes the RD or the id: use vrfs: '/],
    ['tenancy.tenantgroup', { name__re: '(' }, /name__ic/],
    ['dcim.rack', { tenant: 'Quilon Foods' }, /The nearest: .Quillon Foods/],
    ['dcim.rack', { NOT: { width: 20 } }, /Use one of: 10, 19/],
    ['ipam.ipaddress', { virtual_machine: 'no-such-name' }, /Nautobot would not say so/],
    ['circuits.circuit', { cr_handoff__source: 'x' }, /no such relationship.*cr_handoff__destination.*rel_twin/s],
    ['ipam.prefix', { contains: 'nonsense' }, /not an IP address or a network/],
  ])('%s with %j', async (type, filters, advice) => {
    expect(await adviceFor(type, filters)).toMatch(advice);
  });

  test('a surprising meaning is a warning, and an ordinary read has none', async () => {
    const warningsOf = async (type, filters) =>
      (await nautobot.getObjects(type, { filters, fields: ['id'], limit: 1 })).warnings.join();
    expect(await warningsOf('dcim.consoleport', { location: 'Norland' })).toMatch(/leaves out the locations below/);
    expect(await warningsOf('dcim.rack', { location: 'Millbrook' })).toMatch(/names need not be unique/);
    expect(await warningsOf('dcim.rack', { location: 'Ashvale' })).toBe('');
  });
});

test('a choice that comes in groups takes its values, and a wrong one is answered with them', async () => {
  const filters = { type: '8p8c' };
  expect(await nautobot.count('dcim.frontport', { filters })).toBe(await rawCount('dcim/front-ports/?type=8p8c'));
  expect(await adviceFor('dcim.frontport', { type: '8p8' })).toContain('8p8c');
});

test("an address has no VM's interface only if none of its assignments is to one", async () => {
  const [all, some] = [await rawCount('ipam/ip-addresses/?'), { vm_interfaces: { some: {} } }];
  const none = await nautobot.count('ipam.ipaddress', { filters: { vm_interfaces: { none: {} } } });
  expect(none).toBe(all - (await nautobot.count('ipam.ipaddress', { filters: some })));
});

test.concurrent.each([
  [{ cf_watts__lt: 100 }, 'cf_watts__lt=100&cf_watts__gte=0'],
  [{ cf_audited: true }, 'cf_audited=true'],
  [{ cr_serves__destination: vlan }, `cr_serves__destination=${vlan}`],
])('a token that may not read the definitions filters by %j', async (filters, query) => {
  const restricted = await client({ token: TOKENS.devicesOnly });
  expect(await restricted.count('dcim.device', { filters })).toBe(await rawCount(`dcim/devices/?${query}`));
});
