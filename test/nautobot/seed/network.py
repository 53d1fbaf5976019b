"""A small made-up network: 60 devices with their locations, racks, interfaces, cables and addresses.

Every run gives the same data, but new UUIDs. Tests know these rows, so new ones belong in other_types.py.
The "Cannot enqueue ProvisionCustomField" lines that Nautobot logs meanwhile are harmless.
"""

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from nautobot.extras.context_managers import web_request_context

model = apps.get_model


def exists(label):
    """Whether this release of Nautobot has the model."""
    return any(candidate._meta.label_lower == label for candidate in apps.get_models())


def types(labels):
    return [ContentType.objects.get_for_model(model(label)) for label in labels.split()]


def get(label, name):
    return model(label).objects.get(name=name)


def status(name):
    return get('extras.status', name)


def role(name):
    return get('extras.role', name)


def pick(values, n):
    return values[n % len(values)]


def make(label, /, on='', tags=(), **fields):
    """Validates and saves a row. `on` names the types that a status, role, tag or the like applies to."""
    row = model(label)(**fields)
    row.validated_save()
    if on:
        row.content_types.set(types(on))
    if tags:
        row.tags.set([get('extras.tag', name) for name in tags])
    return row


def make_active(label, /, **fields):
    return make(label, **{'status': status('Active'), **fields})


def named(label, names, **more):
    return {name: make(label, name=name, **more) for name in names.split(',')}


def change(row, **fields):
    for name, value in fields.items():
        setattr(row, name, value)
    row.validated_save()


def fill():
    admin = model('users.user').objects.get(username='admin')
    add_definitions()
    tenants = add_tenants()
    sites, homes = add_locations(tenants)
    racks = add_racks(homes, tenants, admin)
    vlans = add_vlans(sites, tenants)
    devices, ports = add_devices(homes, racks, tenants)
    add_cables_and_bonds(devices, ports)
    tag_ports(ports, vlans)
    add_prefixes(sites, homes, vlans, tenants)
    add_addresses(devices, ports)
    relate(devices, vlans)
    # Only what is saved in here reaches the change log.
    with web_request_context(admin):
        change(devices[5], comments='Fan replaced')
        make('tenancy.tenant', name='Gone Ltd').delete()


def add_definitions():
    named('extras.status', 'Burn-in', on='dcim.device')
    named('extras.tag', 'amber,cobalt,jade,unused', on='dcim.device dcim.interface dcim.location ipam.prefix')
    named('extras.role', 'router,switch,server,panel,spare', on='dcim.device')
    named('extras.role', 'users,voice', on='ipam.vlan ipam.prefix')
    for key, kind in [('owner', 'text'), ('watts', 'integer'), ('audited', 'boolean')]:
        make('extras.customfield', on='dcim.device', key=key, label=key.title(), type=kind)
    [device] = types('dcim.device')
    make('extras.computedfield', content_type=device, key='shout', label='Shout', template='{{ obj.name | upper }}')


def add_tenants():
    """Gives the values that other rows' `tenant` goes through. Idle Holdings owns nothing."""
    clients = make('tenancy.tenantgroup', name='Clients')
    retail = make('tenancy.tenantgroup', name='Retail', parent=clients)
    groups = {'Quillon Foods': retail, 'Marrow Labs': clients, 'Tessel Works': None, 'Idle Holdings': retail}
    tenants = [make('tenancy.tenant', name=name, tenant_group=group) for name, group in groups.items()]
    return [*tenants[:3], None]


def add_locations(tenants):
    """Two sites are called Millbrook, and two rooms Hall 1. The homes are the six locations that hold devices."""
    holds = 'dcim.device dcim.rack ipam.prefix ipam.vlan'
    region = make('dcim.locationtype', name='Region', nestable=True)
    site = make('dcim.locationtype', on=holds, name='Site', parent=region)
    room = make('dcim.locationtype', on=holds, name='Room', parent=site)

    def place(name, kind, parent=None, **more):
        return make_active('dcim.location', name=name, location_type=kind, parent=parent, **more)

    north, south = place('Norland', region), place('Sudmark', region)
    coast = place('Norland Coast', region, north)
    sites = [
        place('Ashvale', site, north, tenant=tenants[0], asn=64601, time_zone='Europe/Oslo', tags=['amber']),
        place('Millbrook', site, coast, facility='MB-N', tags=['amber', 'jade']),
        place('Millbrook', site, south, tenant=tenants[1], facility='MB-S'),
        place('Dunmere', site, south, asn=64601, latitude='12.500000'),
    ]
    place('Fenwick', site, coast, status=status('Planned'))
    return sites, [*sites, place('Hall 1', room, sites[0]), place('Hall 1', room, sites[3])]


def add_racks(homes, tenants, admin):
    racks = [
        make_active(
            'dcim.rack',
            name=f'R{n % 4 + 1}',
            location=pick(homes, n),
            u_height=pick([42, 24, 48], n),
            tenant=pick(tenants, n),
        )
        for n in range(8)
    ]
    make('dcim.rackreservation', rack=racks[0], units=[1, 40, 41], user=admin, description='Growth')
    return racks


def add_vlans(sites, tenants):
    vlans = [
        make_active('ipam.vlan', vid=vid, name=name, role=use, tenant=pick(tenants, n + vid // 10))
        for n in range(3)
        for vid, name, use in [(10, 'users', role('users')), (20, 'voice', role('voice')), (100 + n, f'lab-{n}', None)]
    ]
    for n, vlan in enumerate(vlans[:-1]):
        vlan.locations.set(sites[:2] if n < 3 else [sites[n // 3 + 1]])
    return vlans


def add_devices(homes, racks, tenants):
    """Each home has a router, two switches, a panel and six servers. `ports[n, p]` is interface p of device n."""
    makers = named('dcim.manufacturer', 'Orvane,Pellucid,Nobody Inc')
    device_types = {
        kind: make('dcim.devicetype', manufacturer=makers[maker], model=name, u_height=units, is_full_depth=deep)
        for kind, maker, name, units, deep in [
            ('router', 'Orvane', 'X1', 2, True),
            ('switch', 'Orvane', 'S24', 1, True),
            ('server', 'Pellucid', 'X1', 2, True),
            ('panel', 'Pellucid', 'P2', 1, False),
        ]
    }
    platforms = [*named('dcim.platform', 'OrvOS,Lumix').values(), None]
    odd_names = {10: 'gateway', 20: 'gateway', 13: None, 43: None}
    devices, ports = [], {}
    for n in range(60):
        home, slot = divmod(n, 10)
        kind = ['router', 'switch', 'switch', 'panel'][slot] if slot < 4 else 'server'
        place = ['ash', 'mbn', 'mbs', 'dun', 'ash-h', 'dun-h'][home]
        mount = {'rack': racks[home]} if slot <= 7 else {}
        if slot < 7:
            mount.update(position=2 * slot + 1, face='front')
        custom = {
            'owner': pick(['ops', 'devops', 'net', None, ''], n + home),
            'watts': pick([90, 250, 1100, None], n),
            'audited': pick([True, False, None], n),
        }
        device = make(
            'dcim.device',
            name=odd_names.get(n, f'{place}-{kind}{slot + 2 if slot > 7 else slot}'),
            location=homes[home],
            role=role(kind),
            device_type=device_types[kind],
            tenant=pick(tenants, n + n // 7),
            platform=pick(platforms, n),
            status=status(pick(['Active'] * 4 + ['Planned', 'Offline', 'Burn-in'], n)),
            serial='' if n % 5 == 4 else f'SN{n % 52:03}',
            asset_tag=None if n % 3 else f'A{n}',
            tags=[name for name, step in [('amber', 3), ('cobalt', 4), ('jade', 11)] if n % step == 0],
            _custom_field_data={} if n % 9 == 8 else custom,
            **mount,
        )
        devices.append(device)
        for p in range({'router': 4, 'switch': 12, 'server': 0 if slot == 9 else 2, 'panel': 0}[kind]):
            ports[n, p] = make(
                'dcim.interface',
                device=device,
                name=f'eth{p}',
                type='10gbase-x-sfpp' if kind == 'router' else '1000base-t',
                enabled=(n + p) % 6 != 5,
                status=status('Maintenance' if (n + p) % 17 == 0 else 'Active'),
                mtu=pick([1500, 9000, None], n + p),
                mgmt_only=p == 3,
                description=pick(['', 'uplink', ''], p),
                mac_address=f'02:00:00:00:{n % 50:02x}:{p:02x}' if p < 2 else None,
                tags=['jade'] if p == 1 and n % 4 == 0 else [],
            )
    return devices, ports


def cable(a, b, state='Connected', **more):
    make('dcim.cable', termination_a=a, termination_b=b, status=status(state), **more)


def add_cables_and_bonds(devices, ports):
    for router in range(0, 60, 10):
        switch, other_switch, panel, server = range(router + 1, router + 5)
        on_panel = {'device': devices[panel], 'type': '8p8c'}
        rear = make('dcim.rearport', name='rear', positions=1, **on_panel)
        front = make('dcim.frontport', name='front', rear_port=rear, rear_port_position=1, **on_panel)
        cable(ports[router, 0], ports[switch, 0], label=f'up-{router}', type='mmf', length=3, length_unit='m')
        cable(ports[server, 0], front, type='cat6', length=50, length_unit='cm')
        # The last path ends at its panel.
        if router < 50:
            cable(rear, ports[other_switch, 0], 'Planned' if router == 10 else 'Connected')
        bond = make_active('dcim.interface', device=devices[switch], name='bond0', type='lag')
        for p in (10, 11):
            change(ports[switch, p], lag=bond)


def tag_ports(ports, vlans):
    for n in (1, 2, 11):
        change(ports[n, 4], mode='tagged', untagged_vlan=vlans[0])
        ports[n, 4].tagged_vlans.set(vlans[1:3] if n < 10 else vlans[1:2])


def add_prefixes(sites, homes, vlans, tenants):
    """Both namespaces hold 10.0.0.0/16 and 10.0.1.0/24."""
    main, lab = get('ipam.namespace', 'Global'), make('ipam.namespace', name='Lab')

    def prefix(cidr, space=main, kind='network', **more):
        return make_active('ipam.prefix', prefix=cidr, namespace=space, type=kind, **more)

    for cidr, space in [('10.0.0.0/8', main), ('10.0.0.0/16', main), ('2001:db8::/32', main), ('10.0.0.0/16', lab)]:
        prefix(cidr, space, 'container')
    networks = [
        prefix(
            f'10.0.{n}.0/24',
            vlan=vlans[n] if n < 5 else None,
            role=pick([role('users'), None], n),
            tenant=pick(tenants, n),
            tags=[] if n % 3 else ['cobalt'],
        )
        for n in range(7)
    ]
    for n, network in enumerate(networks[:5]):
        network.locations.set(sites[:2] if n == 0 else [homes[n]])
    prefix('10.0.1.128/26', kind='pool')
    prefix('10.0.2.64/26', status=status('Reserved'))
    prefix('10.0.9.0/31')
    prefix('2001:db8:1::/64')
    prefix('10.0.1.0/24', lab)
    make('ipam.vrf', name='blue', namespace=main, rd='64601:1').prefixes.set(networks[:2])
    make('ipam.vrf', name='blue', namespace=lab)


def add_addresses(devices, ports):
    """Some hosts are in both namespaces, and one address is on two interfaces."""
    main, lab = get('ipam.namespace', 'Global'), get('ipam.namespace', 'Lab')

    def address(cidr, space=main, **more):
        return make_active('ipam.ipaddress', address=cidr, namespace=space, **more)

    for n, device in enumerate(devices):
        home, slot = divmod(n, 10)
        if (n, 1) not in ports or slot > 6:
            continue
        dns_name = f'{device.name}.example.net' if n % 2 else ''
        ip = address(f'10.0.{home}.{slot + 1}/24', dns_name=dns_name, tenant=device.tenant)
        ports[n, 1].add_ip_addresses(ip)
        if slot < 5:
            change(device, primary_ip4=ip)
    shared = address('10.0.0.254/24', role=role('VRRP'))
    for port in (ports[0, 1], ports[40, 1]):
        port.add_ip_addresses(shared)
    ports[0, 2].add_ip_addresses(address('2001:db8:1::1/64'))
    for cidr in ['10.0.1.130/24', '10.0.1.131/32', '10.0.2.70/26', '10.0.3.0/24', '10.0.9.0/31']:
        address(cidr, status=status('Reserved'))
    for host in (1, 2, 99):
        address(f'10.0.1.{host}/24', lab)
    if exists('ipam.ipaddressrange'):
        ends = {'start_address': '10.0.4.100', 'end_address': '10.0.4.119'}
        make_active('ipam.ipaddressrange', namespace=main, count_as_utilized=True, **ends)


def relate(devices, vlans):
    device, vlan = types('dcim.device ipam.vlan')
    serves = make(
        'extras.relationship',
        key='serves',
        label='Serves',
        type='many-to-many',
        source_type=device,
        destination_type=vlan,
    )
    for n, v in [(0, 0), (0, 1), (10, 0), (20, 3), (31, 6)]:
        make('extras.relationshipassociation', relationship=serves, source=devices[n], destination=vlans[v])
