import type { TestNautobot } from '../../nautobot/start.js';
import { call } from '../../netbox/api.js';
import { runSql } from '../../servers/postgres.js';
import type { Task } from '../../servers/task.js';

export const PORTS = 20;
/** Every tenth interface has this MTU. */
export const JUMBO = 9000;
export const TYPES = ['1000base-t', '10gbase-x-sfpp', '25gbase-x-sfp28', 'virtual'];

// Copies the rows that were made through the API, whatever columns the release has.
const multiply = (devices: number): string => `
begin;
create temporary table prototype as select
  (select to_jsonb(d) from dcim_device d) as device, (select to_jsonb(i) from dcim_interface i) as interface;
delete from dcim_interface;
delete from dcim_device;
insert into dcim_device
select copy.* from prototype, generate_series(1, ${devices}) n, jsonb_populate_record(null::dcim_device, device || jsonb_build_object(
  'id', gen_random_uuid(), 'name', 'switch-' || n, '_name', 'switch-' || lpad(n::text, 8, '0')
)) copy;
insert into dcim_interface
select copy.* from prototype, dcim_device d, generate_series(1, ${PORTS}) port, jsonb_populate_record(null::dcim_interface, interface || jsonb_build_object(
  'id', gen_random_uuid(),
  'device_id', d.id,
  'name', 'eth' || port,
  '_name', '9999999999999999eth' || lpad(port::text, 6, '0') || '............',
  'mtu', case when port % 10 = 0 then ${JUMBO} else 1500 end,
  'type', ('{${TYPES}}'::text[])[1 + port % ${TYPES.length}]
)) copy;
commit;
analyze dcim_device, dcim_interface;`;

/** Fills a Nautobot that has only its administrator. */
export async function seedInterfaces(task: Task, nautobot: TestNautobot, interfaces: number): Promise<void> {
  task.log(`Seeding ${interfaces} interfaces`);
  const create = async (list: string, data: object): Promise<string> =>
    (await call<{ id: string }>(nautobot, 'POST', `api/${list}/`, data)).id;
  const [status, forDevices] = [{ name: 'Active' }, { content_types: ['dcim.device'] }];
  const location_type = await create('dcim/location-types', { name: 'Site', ...forDevices });
  const manufacturer = await create('dcim/manufacturers', { name: 'Maker' });
  const device = await create('dcim/devices', {
    name: 'prototype',
    status,
    role: await create('extras/roles', { name: 'access', ...forDevices }),
    location: await create('dcim/locations', { name: 'Site 1', status, location_type }),
    device_type: await create('dcim/device-types', { manufacturer, model: 'switch' }),
  });
  await create('dcim/interfaces', { device, status, name: 'prototype', type: TYPES[0] });
  await runSql(task, nautobot.databaseUrl, multiply(interfaces / PORTS));
}
