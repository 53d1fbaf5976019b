-- Copies one cable that was made through the API. In each block of 100 devices, port p of a device goes to port p + 10
-- of the device p places on. The copies have no stored paths.
begin;

create temporary table wanted as
select 1000000 + (d - 1) * 10 + p as cable, (d - 1) * 20 + p as a, ((d - 1) / 100 * 100 + (d - 1 + p) % 100) * 20 + p + 10 as b
from generate_series(:first, :devices) d, generate_series(1, 10) p;

create temporary table ends as
select cable, 'A' as side, a as port from wanted union all select cable, 'B', b from wanted;

insert into dcim_cable
select copy.* from (select to_jsonb(c) as own from dcim_cable c limit 1) prototype, wanted,
  jsonb_populate_record(null::dcim_cable, own || jsonb_build_object('id', cable)) copy;

insert into dcim_cabletermination
select copy.* from (select to_jsonb(t) as own from dcim_cabletermination t limit 1) prototype, ends,
  jsonb_populate_record(null::dcim_cabletermination, own || jsonb_build_object(
    'id', 1000000 + port, 'cable_id', cable, 'cable_end', side, 'termination_id', port, '_device_id', (port - 1) / 20 + 1
  )) copy;

update dcim_interface set cable_id = cable, cable_end = side from ends where id = port;

commit;

vacuum analyze;
