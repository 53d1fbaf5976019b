-- Copies one device, interface and address that were made through the API, whatever columns the release has.
-- Making them all through the API would take half an hour.
begin;

create temporary table prototype as select
  (select to_jsonb(d) from dcim_device d where name = :'marker') as device,
  (select to_jsonb(i) from dcim_interface i where name = :'marker') as interface,
  (select to_jsonb(a) from ipam_ipaddress a where description = :'marker') as address;

-- Fails, before any change, in a database other than that of the NetBox which was found empty.
alter table prototype alter device set not null, alter interface set not null, alter address set not null;

delete from ipam_ipaddress;
delete from dcim_interface;
delete from dcim_device;

insert into dcim_device
select copy.* from prototype, generate_series(1, :devices) n, jsonb_populate_record(null::dcim_device, device || jsonb_build_object(
  'id', n,
  'name', 'switch-' || n,
  'serial', 'SN' || n,
  'site_id', (select min(id) + n % count(*) from dcim_site),
  'interface_count', :ports,
  'primary_ip4_id', (n - 1) * :ports + 1
)) copy;

insert into dcim_interface
select copy.* from prototype, dcim_device d, generate_series(1, :ports) port, jsonb_populate_record(null::dcim_interface, interface || jsonb_build_object(
  'id', (d.id - 1) * :ports + port,
  'device_id', d.id,
  '_site_id', d.site_id,
  'name', 'eth' || port,
  '_name', '9999999999999999eth' || lpad(port::text, 6, '0') || '............'
)) copy
order by copy.id;

-- Only each device's primary address is assigned.
insert into ipam_ipaddress
select copy.* from prototype, generate_series(1, :devices * :ports) n, jsonb_populate_record(null::ipam_ipaddress, address || jsonb_build_object(
  'id', n,
  'address', inet '10.0.0.0/8' + n,
  'description', '',
  'assigned_object_type_id', case when n % :ports = 1 then address -> 'assigned_object_type_id' end,
  'assigned_object_id', case when n % :ports = 1 then n end
)) copy;

select setval(pg_get_serial_sequence('dcim_device', 'id'), :devices),
  setval(pg_get_serial_sequence('dcim_interface', 'id'), :devices * :ports),
  setval(pg_get_serial_sequence('ipam_ipaddress', 'id'), :devices * :ports);

commit;

vacuum analyze;
