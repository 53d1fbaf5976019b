"""A few rows of each type that network.py leaves empty, and the restricted users.

As a rule the first two rows of a type differ in each field and the third leaves the optional ones unset, so that a
filter can keep one row and exclude another. Nothing here adds a device, interface, location, rack, VLAN, prefix,
address or tenant.
"""

from datetime import date, datetime, timezone
from io import BytesIO

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.files.base import ContentFile
from nautobot.extras.context_managers import web_request_context
from PIL import Image

from .network import cable, change, exists, get, model, named, role, status, types

YES_NO = [True, False]
made = {}


def fill(known):
    """`known` has the values of known.ts."""
    for section in SECTIONS:
        section(known)


def rows(label, /, **columns):
    """Makes rows from columns. A list has a value for each row, and leaves later rows unset; any other value is for all.

    Descriptions, comments, tenants, roles, statuses and tags are filled in, unless they are given.
    """
    if settings.VERSION_MAJOR < 3:
        if not exists(label):
            return []
        columns = {name: column for name, column in columns.items() if hasattr(model(label), name)}
    count = max(len(column) for column in columns.values() if isinstance(column, list))
    columns = {**common_columns(label, columns), **columns}
    columns = {name: column if isinstance(column, list) else [column] * count for name, column in columns.items()}
    new = [save(label, {name: column[n] for name, column in columns.items() if n < len(column)}) for n in range(count)]
    made.setdefault(label, []).extend(new)
    return new


def save(label, values):
    lists = {field.name for field in model(label)._meta.many_to_many}
    row = model(label)(**{name: value for name, value in values.items() if name not in lists})
    row.validated_save()
    for name in lists & values.keys():
        getattr(row, name).set(values[name])
    return row


def common_columns(label, given):
    meta = model(label)._meta
    wanted = {field.name for field in [*meta.fields, *meta.many_to_many]} - given.keys()
    [own_type] = types(label)

    def allowed(choices):
        for choice in choices:
            choice.content_types.add(own_type)
        return choices

    columns = {
        'description': [f'First {meta.verbose_name}', f'Second {meta.verbose_name}, on trial'],
        'comments': ['Checked in spring', 'Due for renewal'],
        'tenant': [get('tenancy.tenant', 'Quillon Foods'), get('tenancy.tenant', 'Marrow Labs')],
    }
    if 'role' in wanted:
        columns['role'] = allowed([role('duty'), role('standby')])
    if 'tags' in wanted:
        amber, cobalt = allowed([get('extras.tag', 'amber'), get('extras.tag', 'cobalt')])
        columns['tags'] = [[amber], [amber, cobalt]]
    if 'status' in wanted and meta.get_field('status').is_relation:
        active, planned = allowed([status('Active'), status('Planned')])
        columns['status'] = [active, planned] * 3
    return {name: column for name, column in columns.items() if name in wanted}


def each(label, names):
    return [get(label, name) for name in names.split(',')]


def devices(names='ash-router0,dun-switch1,mbs-server4'):
    return each('dcim.device', names)


def sites():
    return each('dcim.location', 'Ashvale,Dunmere,Fenwick')


def makers():
    return each('dcim.manufacturer', 'Orvane,Pellucid,Orvane')


def port(device, name):
    return model('dcim.interface').objects.get(device__name=device, name=name)


def addresses(hosts='10.0.0.2,10.0.3.2,10.0.2.5'):
    return [
        model('ipam.ipaddress').objects.get(host=host, parent__namespace__name='Global') for host in hosts.split(',')
    ]


def networks():
    return [model('ipam.prefix').objects.get(network=f'10.0.{n}.0', prefix_length=24) for n in (4, 5, 6)]


def lab_vlans():
    return each('ipam.vlan', 'lab-0,lab-1,lab-2')


def users():
    return [model('users.user').objects.get(username=name) for name in ('admin', 'operator', 'admin')]


def two(label):
    return made.get(label, [])[:2]


def spread(values):
    """A column of lists: the first row has two values, and shares one with the second."""
    return [values[:2], values[1:2]]


def uneven(values):
    """A column in which two rows share a value."""
    return values[:2] + values[:1]


def moment(year):
    return datetime(year, 3, 1, 12, tzinfo=timezone.utc)


def amend(targets, **columns):
    """Gives rows that already exist a value each."""
    for name, column in columns.items():
        for row, value in zip(targets, column):
            type(row).objects.filter(pk=row.pk).update(**{name: value})


def add_foundations(known):
    named('extras.role', 'duty,standby')
    held = """circuits.circuittermination dcim.controller dcim.module dcim.powerpanel dcim.rackgroup ipam.namespace
              ipam.vlangroup virtualization.cluster"""
    get('dcim.locationtype', 'Site').content_types.add(*types(held))


def add_users(known):
    user, token = model('users.user').objects, model('users.token').objects
    groups = [model('auth.group').objects.create(name=name) for name in ('Operators', 'Auditors', 'Nobody')]
    made['auth.group'] = groups
    operator = user.create(
        username='operator', first_name='Oda', last_name='Lind', email='oda@example.net', is_staff=True
    )
    operator.groups.set(groups[:2])
    user.create(username='departed', first_name='Per', last_name='Holm', is_active=False).groups.set(groups[1:2])
    # Nautobot lists only a user's own tokens.
    admin = user.get(username='admin')
    token.create(user=admin, key='5ec2e7' * 6 + '0001', description='Expired', expires=moment(2020))
    token.create(
        user=admin, key='5ec2e7' * 6 + '0002', description='Read-only', expires=moment(2099), write_enabled=False
    )

    def permit(name, object_types, holder, **more):
        permission = model('users.objectpermission').objects.create(name=name, **{'actions': ['view'], **more})
        permission.object_types.set(object_types)
        holder.object_permissions.add(permission)

    def reader(username, key):
        return token.create(user=user.create(username=username), key=known['tokens'][key], write_enabled=False).user

    permit('Devices and interfaces', types('dcim.device dcim.interface'), reader('devices-only', 'devicesOnly'))
    constrained = reader('constrained', 'constrained')
    for label, constraints in known['constraints'].items():
        permit(f'Some of {label}', types(label), constrained, constraints=constraints)
    partly = [content_type.pk for content_type in types(' '.join(known['constraints']))]
    others = ContentType.objects.exclude(pk__in=partly).exclude(app_label__in=['users', 'auth', 'admin', 'sessions'])
    permit('All other types', others, constrained)
    permit(
        'Edit racks', types('dcim.rack'), groups[0], actions=['view', 'change'], enabled=False, description='Suspended'
    )


def add_secrets(known):
    def secret(name):
        return known['secret_prefix'] + name

    secrets = rows(
        'extras.secret',
        name=['Login name', 'Login password', 'Portal key'],
        provider=['environment-variable', 'text-file', 'environment-variable'],
        parameters=[{'variable': 'SEED_LOGIN'}, {'path': '/nonexistent/password'}, {'variable': 'SEED_PORTAL'}],
    )
    groups = rows('extras.secretsgroup', name=['Device logins', 'Portals', 'Empty'])
    rows(
        'extras.secretsgroupassociation',
        secrets_group=uneven(groups),
        secret=secrets,
        access_type=['Generic', 'HTTP(S)', 'Console'],
        secret_type=['username', 'password', 'token'],
    )
    rows(
        'extras.externalintegration',
        name=['Monitoring', 'Ticketing', 'Archive'],
        remote_url=[f'https://{host}.example.invalid/' for host in ('monitoring', 'tickets', 'archive')],
        secrets_group=groups[:2],
        verify_ssl=YES_NO,
        timeout=[5, 60],
        http_method=['GET', 'POST'],
        headers=[{'Authorization': secret('integration-header')}, {'X-Api-Key': secret('integration-key')}],
        extra_config=[{'password': secret('integration-config')}, {'queue': 'network'}],
        ca_file_path=['/nonexistent/ca.pem'],
    )
    amend(devices(), secrets_group=groups[:2])
    # Not validated, since that may look the host up.
    for name, label, fields in [
        (
            'Announce',
            'ipam.rir',
            {'type_create': True, 'secret': secret('webhook'), 'ca_file_path': '/nonexistent/ca.pem'},
        ),
        (
            'Audit',
            'ipam.routetarget',
            {
                'type_update': True,
                'type_delete': True,
                'enabled': False,
                'http_method': 'PUT',
                'ssl_verification': False,
                'additional_headers': f'Authorization: {secret("webhook-header")}',
                'body_template': '{{ event }}',
                'http_content_type': 'text/plain',
            },
        ),
        ('Plain', 'ipam.rir', {'type_delete': True, 'enabled': False}),
    ]:
        url = f'https://hooks.example.invalid/{name.lower()}'
        model('extras.webhook').objects.create(name=name, payload_url=url, **fields).content_types.set(types(label))


def add_cloud(known):
    accounts = rows(
        'cloud.cloudaccount',
        name=['Production', 'Staging', 'Sandbox'],
        account_number=['1001', '2002', '3003'],
        provider=makers(),
        secrets_group=two('extras.secretsgroup'),
    )
    kinds = rows(
        'cloud.cloudresourcetype',
        name=['Private cloud', 'Gateway', 'Bucket'],
        provider=makers(),
        config_schema=[None, {'type': 'object'}],
        content_types=[types('cloud.cloudnetwork cloud.cloudservice')] * 2 + [types('cloud.cloudservice')],
    )
    clouds = rows(
        'cloud.cloudnetwork',
        name=['cloud-north', 'cloud-south'],
        cloud_account=accounts[:2],
        cloud_resource_type=kinds[:2],
        extra_config=[{'zone': 'a'}, {'zone': 'b'}],
        prefixes=spread(networks()),
    )
    save(
        'cloud.cloudnetwork',
        {'name': 'subnet-1', 'parent': clouds[0], 'cloud_account': accounts[0], 'cloud_resource_type': kinds[0]},
    )
    rows(
        'cloud.cloudservice',
        name=['Peering', 'Egress', 'Backups'],
        cloud_account=accounts[:2],
        cloud_resource_type=kinds,
        extra_config=[{'tier': 1}, {'tier': 2}],
        cloud_networks=spread(clouds),
    )


def add_circuits(known):
    providers = rows(
        'circuits.provider',
        name=['Lumen Reach', 'Farlink', 'Quiet Carrier'],
        asn=[64701, 64702],
        account=['LR-1', 'FL-22'],
        portal_url=['https://lumen.example.net/', 'https://farlink.example.net/'],
        noc_contact=['Night desk', 'Day desk'],
        admin_contact=['Ana', 'Bo'],
    )
    backbones = rows('circuits.providernetwork', name=['Core', 'Metro', 'Edge'], provider=uneven(providers))
    kinds = rows('circuits.circuittype', name=['Transit', 'Dark fibre', 'Satellite'])
    circuits = rows(
        'circuits.circuit',
        cid=['C-100', 'C-200', 'C-300', 'C-400', 'C-500'],
        provider=uneven(providers) + providers[:2],
        circuit_type=uneven(kinds) + kinds[1::-1],
        install_date=[date(2021, 5, 1), date(2023, 9, 15)],
        commit_rate=[100_000, 1_000_000, 0],
    )
    ends = rows(
        'circuits.circuittermination',
        circuit=[circuits[0], circuits[1], circuits[0], circuits[1], circuits[2]],
        term_side=['A', 'Z', 'Z', 'A', 'A'],
        location=sites()[:2],
        provider_network=[None, None, *backbones[:2]],
        cloud_network=[None] * 4 + made['cloud.cloudnetwork'][:1],
        port_speed=[1_000_000, 10_000_000],
        upstream_speed=[500_000, 2_000_000],
        xconnect_id=['X-1', 'X-2'],
        pp_info=['Panel 1', 'Panel 2'],
    )
    cable(ends[0], port('ash-router0', 'eth3'), label='wan')


def add_custom_fields(known):
    """On circuits: three have values, the fourth has nulls, and the fifth lacks the keys."""
    fields = {
        'contract': ('text', 'loose', ['gold', 'Gold plus', '']),
        'reference': ('text', 'exact', ['ref-1', 'ref-10', 'REF-1']),
        'remark': ('text', 'disabled', ['slow', 'fast', '']),
        'cost': ('integer', 'loose', [90, 1100, 0]),
        'term': ('integer', 'exact', [12, 120, -1]),
        'protected': ('boolean', 'loose', [True, False, True]),
        'renewal': ('date', 'loose', ['2027-01-31', '2028-06-01', '2027-01-31']),
        'status_page': ('url', 'loose', ['https://example.net/a', 'https://example.net/a/b', '']),
        'tier': ('select', 'loose', ['basic', 'basic-plus', 'premium']),
        'grade': ('select', 'exact', ['a', 'aa', 'b']),
        'carries': ('multi-select', 'loose', [['voice', 'data'], ['data-backup'], []]),
        'terms': ('json', 'loose', [{'sla': 99.9, 'hours': [8, 17]}, ['none'], 'text']),
        'runbook': ('markdown', 'loose', ['# Call first', 'Call *twice*', '']),
    }
    if settings.VERSION_MAJOR >= 3:
        fields['tested'] = (
            'datetime',
            'loose',
            ['2024-03-01T12:00:00Z', '2025-03-01T08:30:00Z', '2024-03-01T12:00:00Z'],
        )
    for n, (key, (kind, logic, values)) in enumerate(fields.items()):
        field = save(
            'extras.customfield',
            {
                'key': key,
                'label': key.replace('_', ' ').title(),
                'type': kind,
                'filter_logic': logic,
                'weight': 100 + n,
                'grouping': 'Commercial' if n % 2 else '',
                'content_types': types('circuits.circuit'),
            },
        )
        choices = {'select': values, 'multi-select': ['voice', 'data', 'data-backup']}.get(kind)
        if choices:
            rows('extras.customfieldchoice', custom_field=field, value=choices, weight=[10, 20])
    data = [{key: values[n] for key, (_, _, values) in fields.items()} for n in range(3)]
    # Saving a circuit would add the absent keys.
    amend(made['circuits.circuit'], _custom_field_data=[*data, dict.fromkeys(fields), {}])
    rows(
        'extras.computedfield',
        key=['summary', 'broken'],
        label=['Summary', 'Broken'],
        content_type=types('circuits.circuit')[0],
        template=['{{ obj.provider.name }}/{{ obj.cid }}', '{{ obj.nothing.at_all }}'],
        fallback_value=['', 'unknown'],
        weight=[10, 20],
    )


def add_relationships(known):
    circuits, places, hosts = made['circuits.circuit'], sites(), devices()
    for key, kind, pairs in [
        ('handoff', 'one-to-one', [(circuits[0], hosts[0]), (circuits[1], hosts[1])]),
        ('pays_for', 'one-to-many', [(places[0], circuits[0]), (places[0], circuits[1]), (places[1], circuits[2])]),
        ('twin', 'symmetric-one-to-one', [(circuits[0], circuits[1]), (circuits[3], circuits[2])]),
        ('neighbours', 'symmetric-many-to-many', [(places[0], places[1]), (places[2], places[0])]),
    ]:
        source, destination = (ContentType.objects.get_for_model(row) for row in pairs[0])
        label = key.replace('_', ' ').title()
        ends = {'source_type': source, 'destination_type': destination}
        relationship = save('extras.relationship', {'key': key, 'label': label, 'type': kind, **ends})
        for a, b in pairs:
            save('extras.relationshipassociation', {'relationship': relationship, 'source': a, 'destination': b})


def add_software(known):
    versions = rows(
        'dcim.softwareversion',
        version=['9.1', '22.04', '10.0-rc1'],
        platform=each('dcim.platform', 'OrvOS,Lumix,OrvOS'),
        alias=['Alder', 'Birch'],
        release_date=[date(2020, 2, 1), date(2022, 4, 21)],
        end_of_support_date=[date(2026, 2, 1), date(2032, 4, 21)],
        documentation_url=['https://example.net/9.1', 'https://example.net/22.04'],
        long_term_support=[False, True],
        pre_release=[False, False, True],
    )
    images = rows(
        'dcim.softwareimagefile',
        software_version=versions,
        image_file_name=['orvos-9.1.bin', 'lumix-22.04.iso', 'orvos-10.bin'],
        image_file_checksum=['aa11', 'bb22'],
        hashing_algorithm=['md5', 'sha256'],
        image_file_size=[1_000_000, 5_000_000_000],
        download_url=['https://example.net/orvos.bin', 'https://example.net/lumix.iso'],
        external_integration=two('extras.externalintegration'),
        default_image=YES_NO,
    )
    amend(devices(), software_version=versions[:2])
    for device, image in zip(devices(), images[:2]):
        device.software_image_files.add(image)


def add_hardware(known):
    families = rows('dcim.devicefamily', name=['Chassis', 'Blades', 'Retired'])
    device_types = rows(
        'dcim.devicetype',
        model=['C8', 'C4', 'B1'],
        manufacturer=makers(),
        device_family=families[:2],
        part_number=['C8-AC', 'C4-DC'],
        u_height=[8, 4, 0],
        subdevice_role=['parent', 'parent', 'child'],
        software_image_files=spread(made['dcim.softwareimagefile']),
    )
    module_families = rows('dcim.modulefamily', name=['Line cards', 'Supplies', 'Fans'])
    module_types = rows(
        'dcim.moduletype',
        model=['LC-8', 'PSU-2', 'Blank'],
        manufacturer=makers(),
        module_family=module_families[:2],
        part_number=['LC8-1', 'PSU2-1'],
    )
    hosts = devices()
    bays = rows(
        'dcim.modulebay',
        name=['Slot 1', 'Slot 2', 'Slot 3'],
        parent_device=hosts,
        position=['1', '2'],
        label=['Left', 'Right'],
        module_family=module_families[:2],
    )
    modules = rows(
        'dcim.module',
        module_type=module_types,
        parent_module_bay=bays[:2],
        location=[None, None, sites()[0]],
        serial=['M-1', 'M-2'],
        asset_tag=['MA1', 'MA2'],
    )
    save('dcim.modulebay', {'name': 'Sub-slot', 'parent_module': modules[0]})
    save('dcim.consoleport', {'name': 'card-console', 'module': modules[0]})

    amend([hosts[2].device_type], subdevice_role=['parent'])
    rows(
        'dcim.devicebay',
        name=['Bay 1', 'Bay 2', 'Bay 3'],
        device=devices('ash-server4,dun-server4,ash-server4'),
        label=['Top', 'Bottom'],
    )
    items = rows(
        'dcim.inventoryitem',
        name=['Fan tray', 'Optic', 'Bracket'],
        device=hosts,
        label=['Rear', 'Front'],
        manufacturer=makers()[:2],
        part_id=['FT-1', 'OP-10'],
        serial=['I-1', 'I-2'],
        asset_tag=['IA1', 'IA2'],
        discovered=YES_NO,
        software_version=two('dcim.softwareversion'),
        software_image_files=spread(made['dcim.softwareimagefile']),
    )
    save('dcim.inventoryitem', {'name': 'Fan', 'device': hosts[0], 'parent': items[0]})
    rows(
        'dcim.cabletype',
        name=['Patch lead', 'Breakout', 'Generic'],
        manufacturer=makers()[:2],
        part_number=['PL-1', 'BO-4'],
        has_embedded_transceivers=[False, True],
        b_connectors=[1, 4],
        total_lanes=[1, 4],
        strands_per_lane=[1, 2],
        polarity_method=['straight-through', 'reversed'],
    )

    # After the modules, and on device types without devices, so that no component is made from them.
    def templates(kind, **columns):
        owners = {'device_type': device_types[:2], 'module_type': [None, None, module_types[2]]}
        return rows(
            f'dcim.{kind}template',
            name=[f'{kind}-{n}' for n in (1, 2, 10)],
            label=['Left', 'Right'],
            **owners,
            **columns,
        )

    templates('consoleport', type=['rj-45', 'de-9'])
    templates('consoleserverport', type=['rj-45', 'db-25'])
    inlets = templates(
        'powerport', type=['iec-60320-c14', 'iec-60320-c20'], maximum_draw=[500, 900], allocated_draw=[200, 700]
    )
    templates(
        'poweroutlet', type=['iec-60320-c13', 'iec-60320-c19'], power_port_template=inlets[:2], feed_leg=['A', 'B']
    )
    templates(
        'interface',
        type=['1000base-t', '10gbase-x-sfpp', 'virtual'],
        mgmt_only=YES_NO,
        speed=[1_000_000, 10_000_000],
        duplex=['full'],
    )
    rears = templates('rearport', type=['8p8c', 'lc', 'lc'], positions=[2, 4])
    templates('frontport', type=['8p8c', 'lc', 'lc'], rear_port_template=rears, rear_port_position=[2, 3])
    templates('modulebay', position=['1', '2'], module_family=module_families[:2], requires_first_party_modules=YES_NO)
    rows(
        'dcim.devicebaytemplate',
        name=['Bay 1', 'Bay 2', 'Bay 10'],
        label=['Left', 'Right'],
        device_type=uneven(device_types),
    )


def add_power_and_consoles(known):
    places = sites()
    groups = rows('dcim.rackgroup', name=['Row A', 'Row B', 'Row C'], location=places)
    save('dcim.rackgroup', {'name': 'Cage 1', 'location': places[0], 'parent': groups[0]})
    racks = [model('dcim.rack').objects.get(location=place, name=name) for place, name in zip(places, ['R1', 'R4'])]
    amend(racks, rack_group=groups)
    rows('dcim.rackreservation', rack=racks[1], units=[[30, 31], [42]], user=users()[:2])
    panels = rows(
        'dcim.powerpanel',
        name=['Main', 'Battery', 'Spare'],
        location=uneven(places),
        rack_group=groups[:2],
        panel_type=['utility', 'ups'],
        breaker_position_count=[24, 42],
        power_path=['a', 'b'],
    )
    feeds = rows(
        'dcim.powerfeed',
        name=['Feed A', 'Feed B', 'Feed C'],
        power_panel=uneven(panels),
        destination_panel=[None, None, panels[2]],
        rack=racks,
        type=['primary', 'redundant'],
        supply=['ac', 'dc'],
        phase=['three-phase', 'single-phase'],
        voltage=[230, -48],
        amperage=[16, 32],
        max_utilization=[70, 90],
        breaker_position=[1, 4],
        breaker_pole_count=[3, 1],
        power_path=['a', 'b'],
    )

    def components(kind, name, on, **columns):
        return rows(
            f'dcim.{kind}', name=[f'{name}{n}' for n in (1, 2, 10)], device=on, label=['Left', 'Right'], **columns
        )

    hosts = devices()
    inlets = components(
        'powerport',
        'psu',
        hosts,
        type=['iec-60320-c14', 'iec-60320-c20'],
        maximum_draw=[500, 900],
        allocated_draw=[200, 700],
    )
    outlets = components(
        'poweroutlet',
        'outlet',
        hosts,
        type=['iec-60320-c13', 'iec-60320-c19'],
        power_port=inlets[:2],
        feed_leg=['A', 'B'],
    )
    consoles = components('consoleport', 'console', hosts, type=['rj-45', 'de-9'])
    lines = components(
        'consoleserverport', 'line', devices('ash-server4,dun-server4,mbs-server5'), type=['rj-45', 'db-25']
    )
    cable(inlets[0], feeds[0], type='power', color='ff0000')
    cable(inlets[2], outlets[1], 'Planned', type='power')
    cable(consoles[0], lines[0], color='0000ff')
    cable(consoles[1], lines[1], 'Planned')


def add_device_groups(known):
    members = devices('dun-h-switch1,mbs-switch1,dun-h-switch2')
    stacks = rows('dcim.virtualchassis', name=['Stack 1', 'Stack 2', 'Stack 3'], domain=['east', 'west'])
    amend(members, virtual_chassis=uneven(stacks), vc_position=[1, 1, 2], vc_priority=[200, 100])
    amend(stacks, master=members[:2])
    pairs = rows(
        'dcim.deviceredundancygroup',
        name=['Routers', 'Switches', 'Unpaired'],
        failover_strategy=['active-active', 'active-passive'],
        secrets_group=two('extras.secretsgroup'),
    )
    amend(
        devices('ash-router0,dun-switch1,ash-h-router0'),
        device_redundancy_group=uneven(pairs),
        device_redundancy_group_priority=[1, 5, 2],
    )
    gateways = rows(
        'dcim.interfaceredundancygroup',
        name=['Gateway', 'Uplink', 'Idle'],
        protocol=['vrrp', 'hsrp'],
        protocol_group_id=['1', '20'],
        secrets_group=two('extras.secretsgroup'),
        virtual_ip=addresses('10.0.0.254,10.0.1.130'),
    )
    ports = [port('ash-router0', 'eth1'), port('dun-router0', 'eth1'), port('ash-h-router0', 'eth1')]
    rows(
        'dcim.interfaceredundancygroupassociation',
        interface_redundancy_group=uneven(gateways),
        interface=ports,
        priority=[100, 50, 90],
    )
    controllers = rows(
        'dcim.controller',
        name=['Air control', 'Fabric control', 'Cold spare'],
        location=sites(),
        platform=each('dcim.platform', 'OrvOS,Lumix'),
        capabilities=[['wireless']],
        external_integration=two('extras.externalintegration'),
        controller_device=devices('ash-server4'),
        controller_device_redundancy_group=[None, pairs[1]],
    )
    managed = rows(
        'dcim.controllermanageddevicegroup',
        name=['Access points', 'Leaves', 'Unmanaged'],
        controller=uneven(controllers),
        weight=[10, 20],
        capabilities=[['wireless']],
    )
    save('dcim.controllermanageddevicegroup', {'name': 'Outdoor', 'controller': controllers[0], 'parent': managed[0]})
    amend(devices(), controller_managed_device_group=managed[:2])
    rows(
        'dcim.virtualdevicecontext',
        name=['Admin', 'Customer', 'Blank'],
        device=devices('ash-router0,dun-router0,ash-router0'),
        identifier=[1, 2],
        interfaces=[[ports[0], port('ash-router0', 'eth2')], [ports[1]]],
        controller_managed_device_group=managed[:2],
    )


def add_wireless(known):
    rates = rows(
        'wireless.supporteddatarate',
        standard=['802.11n', '802.11ac', '802.11a'],
        rate=[65_000, 433_000, 6000],
        mcs_index=[7, 9],
    )
    radios = rows(
        'wireless.radioprofile',
        name=['Indoor', 'Outdoor', 'Default'],
        frequency=['2.4GHz', '5GHz'],
        regulatory_domain=['NO', 'AU', 'NO'],
        tx_power_min=[2, 8],
        tx_power_max=[14, 23],
        rx_power_min=[-80, -70],
        channel_width=[[20], [20, 80]],
        allowed_channel_list=[[1, 6, 11], [36, 40]],
        supported_data_rates=spread(rates),
    )
    wireless = rows(
        'wireless.wirelessnetwork',
        name=['Staff', 'Guests', 'Sensors'],
        ssid=['staff', 'guest', 'iot'],
        mode=['Central', 'Mesh', 'Central'],
        authentication=['WPA2 Enterprise', 'Open', 'WPA2 Personal'],
        enabled=YES_NO,
        hidden=YES_NO,
        secrets_group=two('extras.secretsgroup'),
    )
    groups = uneven(made['dcim.controllermanageddevicegroup'])
    assignment = 'wireless.controllermanageddevicegroup{}assignment'.format
    rows(assignment('radioprofile'), controller_managed_device_group=groups, radio_profile=radios)
    rows(
        assignment('wirelessnetwork'),
        controller_managed_device_group=groups,
        wireless_network=wireless,
        vlan=lab_vlans()[:2],
    )


def add_virtualization(known):
    clusters = rows(
        'virtualization.cluster',
        name=['Compute', 'Storage', 'Unused'],
        cluster_type=uneven(rows('virtualization.clustertype', name=['Hypervisor', 'Containers', 'Bare'])),
        cluster_group=rows('virtualization.clustergroup', name=['Live', 'Trial', 'Old'])[:2],
        location=sites()[:2],
    )
    for cluster, hosts in zip(clusters, ['ash-server4,ash-server5', 'dun-server4']):
        cluster.devices.add(*devices(hosts))
    machines = rows(
        'virtualization.virtualmachine',
        name=['web-1', 'db-1', 'web-2'],
        cluster=uneven(clusters),
        platform=each('dcim.platform', 'OrvOS,Lumix'),
        vcpus=[2, 16],
        memory=[4096, 65536],
        disk=[40, 2000],
        software_version=two('dcim.softwareversion'),
        software_image_files=spread(made['dcim.softwareimagefile']),
        local_config_context_data=[{'ntp': 'local'}],
    )
    vlans = lab_vlans()
    ports = rows(
        'virtualization.vminterface',
        name=['ens1', 'ens2', 'ens10'],
        virtual_machine=uneven(machines),
        enabled=YES_NO,
        mac_address=['02:00:00:01:00:01', '02:00:00:01:00:02'],
        mtu=[1500, 9000],
        mode=['tagged', 'access'],
        untagged_vlan=vlans[:2],
        tagged_vlans=[vlans[2:]],
    )
    save(
        'virtualization.vminterface',
        {
            'name': 'ens1.5',
            'virtual_machine': machines[0],
            'status': status('Active'),
            'parent_interface': ports[0],
            'bridge': ports[2],
        },
    )
    for machine, interface, address in zip(machines, ports, addresses('10.0.1.131,10.0.2.70')):
        interface.add_ip_addresses(address)
        change(machine, primary_ip4=address)


def add_ipam(known):
    registries = rows('ipam.rir', name=['Private space', 'Public registry', 'Other registry'], is_private=YES_NO)
    amend(networks(), rir=registries[:2], date_allocated=[moment(2019), moment(2022)])
    targets = rows('ipam.routetarget', name=['64601:100', '64601:200', '64601:300'])
    vrfs = rows(
        'ipam.vrf',
        name=['red', 'green'],
        rd=['64601:2', '64601:3'],
        import_targets=spread(targets),
        export_targets=[targets[1:2], targets[:1]],
    )
    machines = made['virtualization.virtualmachine']
    rows(
        'ipam.vrfdeviceassignment',
        vrf=uneven(vrfs) + vrfs[1:],
        device=devices()[:2],
        virtual_machine=[None, None, machines[0]],
        virtual_device_context=[None, None, None, made['dcim.virtualdevicecontext'][0]],
    )
    amend([port('ash-router0', 'eth2'), port('dun-switch1', 'eth2')], vrf=vrfs)
    amend(made['virtualization.vminterface'], vrf=vrfs[:1])
    groups = rows(
        'ipam.vlangroup', name=['Campus', 'Trials', 'Free'], location=sites()[:2], range=['1-199', '100-110,200']
    )
    amend(lab_vlans(), vlan_group=groups[:2])
    rows(
        'ipam.service',
        name=['ssh', 'dns', 'web'],
        device=devices('ash-switch1,dun-switch1'),
        virtual_machine=[None, None, machines[0]],
        protocol=['tcp', 'udp', 'tcp'],
        ports=[[22], [53, 5353], [80, 443]],
        ip_addresses=[[address] for address in addresses()[:2]],
    )
    if exists('ipam.ipaddressrange'):
        # They do not count as used, so every prefix keeps its utilisation.
        rows(
            'ipam.ipaddressrange',
            name=['Leases', 'Printers'],
            start_address=['10.0.5.100', '10.0.6.10'],
            end_address=['10.0.5.149', '10.0.6.19'],
            namespace=get('ipam.namespace', 'Global'),
        )


def add_vpn(known):
    if not exists('vpn.vpn'):
        return
    ciphers = {
        'encryption_algorithm': [['AES-128-CBC', 'AES-256-CBC'], ['AES-128-GCM']],
        'integrity_algorithm': [['SHA256'], ['SHA384', 'SHA512']],
    }
    first = rows(
        'vpn.vpnphase1policy',
        name=['Old exchange', 'New exchange', 'Unset exchange'],
        ike_version=['IKEv1', 'IKEv2'],
        aggressive_mode=YES_NO,
        dh_group=[['5', '14'], ['19']],
        lifetime_seconds=[3600, 86400],
        lifetime_kb=[1000, 50000],
        authentication_method=['PSK', 'RSA'],
        **ciphers,
    )
    second = rows(
        'vpn.vpnphase2policy',
        name=['Old transform', 'New transform', 'Unset transform'],
        pfs_group=[['5'], ['14', '19']],
        lifetime=[1800, 3600],
        **ciphers,
    )
    profiles = rows(
        'vpn.vpnprofile',
        name=['Branches', 'Partners', 'Unset profile'],
        secrets_group=two('extras.secretsgroup'),
        keepalive_enabled=YES_NO,
        keepalive_interval=[10, 30],
        keepalive_retries=[3, 5],
        nat_traversal=YES_NO,
        extra_options=[{'mss': 1360}],
    )
    rows('vpn.vpnprofilephase1policyassignment', vpn_profile=uneven(profiles), vpn_phase1_policy=first, weight=[10, 20])
    rows(
        'vpn.vpnprofilephase2policyassignment', vpn_profile=uneven(profiles), vpn_phase2_policy=second, weight=[10, 20]
    )
    vpns = rows(
        'vpn.vpn',
        name=['Offices', 'Overlay', 'Draft'],
        vpn_id=['office-1', '10100'],
        vpn_profile=profiles[:2],
        service_type=['ipsec', 'vxlan'],
        extra_attributes=[{'hub': 'Ashvale'}],
    )
    ends = rows(
        'vpn.vpntunnelendpoint',
        source_interface=[port('ash-switch1', 'eth1'), port('dun-switch1', 'eth1')],
        source_ipaddress=addresses()[:2],
        source_fqdn=['', '', 'peer.example.net'],
        vpn_profile=profiles[:2],
        protected_prefixes=spread(networks()),
    )
    rows(
        'vpn.vpntunnel',
        name=['Ashvale to Dunmere', 'Dunmere to partner', 'Unbuilt'],
        tunnel_id=['1', '20'],
        vpn=vpns[:2],
        vpn_profile=profiles[:2],
        secrets_group=two('extras.secretsgroup'),
        encapsulation=['IPsec-Tunnel', 'GRE'],
        endpoint_a=ends[:2],
        endpoint_z=ends[1:],
    )
    rows(
        'vpn.vpntermination',
        vpn=uneven(vpns),
        interface=[port('ash-router0', 'eth2')],
        vlan=[None, lab_vlans()[0]],
        vm_interface=[None, None, made['virtualization.vminterface'][0]],
    )


def add_load_balancers(known):
    monitors = rows(
        'load_balancers.healthcheckmonitor',
        name=['Web check', 'Port check', 'No check'],
        interval=[5, 30],
        retry=[2, 4],
        timeout=[3, 10],
        port=[443, 53],
        health_check_type=['https', 'tcp'],
    )
    certificates = rows(
        'load_balancers.certificateprofile',
        name=['Public', 'Internal', 'Pending'],
        certificate_type=['server', 'client'],
        certificate_file_path=['public.crt', 'internal.crt'],
        chain_file_path=['public.chain', 'internal.chain'],
        key_file_path=['public.key', 'internal.key'],
        expiration_date=[moment(2027), moment(2030)],
        cipher=['AES128', 'AES256'],
    )
    pools = rows(
        'load_balancers.loadbalancerpool',
        name=['Web pool', 'DNS pool', 'Empty pool'],
        load_balancing_algorithm=['round_robin', 'least_connections', 'round_robin'],
        health_check_monitor=monitors[:2],
    )
    shared = {'ssl_offload': YES_NO, 'health_check_monitor': monitors[:2], 'certificate_profiles': spread(certificates)}
    rows(
        'load_balancers.loadbalancerpoolmember',
        label=['web-a', 'dns-a'],
        ip_address=addresses(),
        load_balancer_pool=uneven(pools),
        port=[8443, 53, 8080],
        **shared,
    )
    rows(
        'load_balancers.virtualserver',
        name=['Shop', 'Resolver', 'Parked'],
        vip=addresses('10.0.0.254,10.0.1.130,10.0.9.0'),
        port=[443, 53],
        protocol=['tcp', 'udp'],
        source_nat_pool=networks()[:2],
        source_nat_type=['pool', 'static'],
        load_balancer_type=['layer7', 'layer4'],
        enabled=YES_NO,
        device=devices()[:1],
        cloud_service=[None, made['cloud.cloudservice'][0]],
        load_balancer_pool=pools[:2],
        **shared,
    )


def add_contacts_and_notes(known):
    contacts = rows(
        'extras.contact',
        name=['Ana Berg', 'Bo Strand', 'Cy Vik'],
        phone=['555-0101', '555-0102'],
        email=['ana@example.net', 'bo@example.org'],
        address=['1 Quay Road', '2 Mill Lane'],
    )
    teams = rows(
        'extras.team',
        name=['Network', 'Facilities', 'Night shift'],
        phone=['555-0201', '555-0202'],
        email=['network@example.net', 'facilities@example.org'],
        address=['3 Dock Street', '4 Hill Way'],
        contacts=spread(contacts),
    )
    subjects = [devices()[0], sites()[0], made['circuits.circuit'][0]]
    rows(
        'extras.contactassociation',
        associated_object=subjects,
        contact=contacts[:2],
        team=[None, None, teams[0]],
        role=each('extras.role', 'Support,Billing,Support'),
    )
    rows(
        'extras.note',
        assigned_object=subjects,
        user=users(),
        note=['Rebooted twice', 'Key at the **gate**', 'Renegotiate'],
    )
    kinds = rows(
        'extras.metadatatype',
        name=['Source', 'Confidence', 'Steward', 'Checked by'],
        data_type=['select', 'integer', 'contact-or-team', 'multi-select'],
        content_types=[types('dcim.device'), types('dcim.location')] + [types('dcim.device circuits.circuit')] * 2,
    )
    rows(
        'extras.metadatachoice',
        metadata_type=[kinds[0], kinds[0], kinds[3]],
        value=['survey', 'import', 'audit'],
        weight=[10, 20],
    )
    rows(
        'extras.objectmetadata',
        metadata_type=kinds[:3] + kinds[2:3],
        assigned_object=subjects + subjects[:1],
        _value=['survey', 80],
        contact=[None, None, contacts[0]],
        team=[None, None, None, teams[0]],
        scoped_fields=[['name', 'serial'], ['asn'], [], []],
    )
    picture = BytesIO()
    Image.new('RGB', (4, 3)).save(picture, 'PNG')
    images = [ContentFile(picture.getvalue(), name=f'picture-{n}.png') for n in (1, 2)]
    rows(
        'extras.imageattachment',
        name=['Front', 'Entrance'],
        parent=subjects[:2],
        image=images,
        image_width=4,
        image_height=3,
    )


def add_groups_and_contexts(known):
    device, location = types('dcim.device dcim.location')
    routers, tagged, both, chosen, places = rows(
        'extras.dynamicgroup',
        name=['Routers', 'Amber devices', 'Routers without amber', 'Chosen devices', 'Chosen locations'],
        content_type=[device] * 4 + [location],
        group_type=['dynamic-filter', 'dynamic-filter', 'dynamic-set', 'static', 'static'],
        filter=[{'role': ['router']}, {'tags': ['amber']}],
    )
    rows(
        'extras.dynamicgroupmembership',
        parent_group=both,
        group=[routers, tagged],
        operator=['union', 'difference'],
        weight=[10, 20],
    )
    chosen.add_members(devices()[:2])
    places.add_members(sites()[:1])
    for group in (routers, tagged, both):
        group.update_cached_members()
    schemas = rows(
        'extras.configcontextschema',
        name=['Time', 'Logins', 'Anything'],
        data_schema=[
            {'type': 'object', 'properties': {key: {'type': kind}}}
            for key, kind in [('ntp', 'string'), ('snmp', 'object'), ('motd', 'string')]
        ],
    )
    rows(
        'extras.configcontext',
        name=['Time servers', 'Router logins', 'Everywhere', 'Switched off'],
        data=[
            {'ntp': 'time.example.net'},
            {'snmp': {'community': known['secret_prefix'] + 'config-context'}},
            {'motd': 'Welcome'},
            {'motd': 'Closed'},
        ],
        weight=[100, 2000],
        is_active=[True, True, True, False],
        config_context_schema=schemas[:2],
        locations=spread(sites()),
        roles=[[], [role('router')]],
        platforms=[[], [], [], each('dcim.platform', 'Lumix')],
        tenants=[[], [], [], each('tenancy.tenant', 'Marrow Labs')],
        tenant_groups=[[], [], [], each('tenancy.tenantgroup', 'Clients')],
        device_types=[[], [], [], two('dcim.devicetype')],
        clusters=[[], [], [], two('virtualization.cluster')],
        cluster_groups=[[], [], [], two('virtualization.clustergroup')],
        tags=[[], [], [], each('extras.tag', 'jade')],
    )
    amend(
        devices(),
        local_config_context_data=[{'enable_password': known['secret_prefix'] + 'local-context'}, {'ntp': 'local'}],
    )


def add_saved_items(known):
    content_types = types('dcim.device dcim.location dcim.device')
    rows(
        'extras.customlink',
        name=['Graphs', 'Map', 'Manual'],
        content_type=content_types,
        text=['Show graphs', 'Show map', 'Read'],
        target_url=[f'https://example.net/{page}' for page in ('graphs', 'map', 'manual')],
        weight=[10, 20],
        group_name=['Monitoring', 'Travel'],
        button_class=['primary', 'info'],
        new_window=[True, False, False],
    )
    rows(
        'extras.exporttemplate',
        name=['Hosts', 'Addresses', 'Count'],
        content_type=content_types,
        template_code=['{{ queryset | join(",") }}', '{{ queryset | join(" ") }}', '{{ queryset | length }}'],
        mime_type=['text/csv', 'text/plain'],
        file_extension=['csv', 'txt'],
    )
    rows(
        'extras.graphqlquery',
        name=['Device names', 'One location', 'Tenants'],
        query=[
            '{ devices { name } }',
            'query ($name: [String]) { locations(name: $name) { id } }',
            '{ tenants { name } }',
        ],
        variables=[{}, {'name': ['Ashvale']}],
    )
    views = rows(
        'extras.savedview',
        name=['Routers', 'Sites', 'Mine'],
        owner=users(),
        view=['dcim:device_list', 'dcim:location_list', 'dcim:rack_list'],
        config=[{'filter_params': {'role': ['router']}}, {'pagination_count': 25}],
        is_shared=[True, True, False],
    )
    rows(
        'extras.usersavedviewassociation',
        saved_view=views[:2],
        user=users()[:2],
        view_name=[view.view for view in views[:2]],
    )
    # Saving a repository does not fetch it.
    rows(
        'extras.gitrepository',
        name=['Contexts', 'Templates', 'Unused repository'],
        slug=['seed_contexts', 'seed_templates', 'seed_unused'],
        remote_url=[f'https://git.example.invalid/{n}.git' for n in range(3)],
        branch=['main', 'stable'],
        secrets_group=two('extras.secretsgroup'),
        provided_contents=[['extras.configcontext'], ['extras.exporttemplate']],
    )


def add_jobs(known):
    """Records of jobs. None is ever run."""
    jobs = list(model('extras.job').objects.order_by('name')[:2])
    queues = rows(
        'extras.jobqueue', name=['Fast', 'Isolated', 'Spare queue'], queue_type=['celery', 'kubernetes', 'celery']
    )
    rows('extras.jobqueueassignment', job=jobs, job_queue=queues[:2])
    workflows = rows(
        'extras.approvalworkflowdefinition',
        name=['Nightly work', 'Weekly work'],
        model_content_type=types('extras.scheduledjob')[0],
        model_constraints=[{'name': 'Nightly'}, {'name': 'Weekly'}],
        weight=[10, 20],
    )
    rows(
        'extras.approvalworkflowstagedefinition',
        approval_workflow_definition=uneven(workflows),
        name=['Review', 'Sign-off', 'Second review'],
        sequence=[1, 1, 2],
        min_approvers=[1, 2, 1],
        denial_message=['Not now', 'Never'],
        approver_group=uneven(made['auth.group']),
    )
    schedules = rows(
        'extras.scheduledjob',
        name=['Nightly', 'Weekly', 'Once'],
        task=[job.class_path for job in uneven(jobs)],
        job_model=uneven(jobs),
        interval=['daily', 'weekly', 'future'],
        start_time=[moment(2090), moment(2091), moment(2092)],
        user=users(),
        job_queue=queues[:2],
    )
    results = rows(
        'extras.jobresult',
        name=['First run', 'Failed run', 'Waiting run'],
        task_name=[job.class_path for job in uneven(jobs)],
        job_model=uneven(jobs),
        user=users(),
        worker=['worker-1', 'worker-2', 'worker-1'],
        status=['SUCCESS', 'FAILURE', 'PENDING'],
        date_started=[moment(2023), moment(2024)],
        date_done=[moment(2023), moment(2024)],
        scheduled_job=schedules[:2],
    )
    rows(
        'extras.joblogentry',
        job_result=uneven(results),
        log_level=['info', 'error', 'warning'],
        grouping=['start', 'run'],
        message=['Started', 'No answer', 'Slow'],
        log_object=['ash-router0', 'dun-switch1'],
    )
    files = [ContentFile(b'name\n', name=name) for name in ('report.csv', 'errors.txt')]
    rows('extras.fileproxy', name=[file.name for file in files], file=files, job_result=results[:2])


def add_validation_rules(known):
    """Rules that no test's own rows are likely to break."""
    if not exists('data_validation.uniquevalidationrule'):
        return

    def rules(kind, labels, **columns):
        names = [f'First {kind} rule', f'Second {kind} rule']
        common = {'name': names, 'content_type': types(labels), 'enabled': YES_NO, 'error_message': ['Not allowed']}
        rows(f'data_validation.{kind}validationrule', **common, **columns)

    rules(
        'regularexpression',
        'ipam.rir dcim.platform',
        field=['name', 'description'],
        regular_expression=['.+', '^[A-Z]'],
    )
    rules(
        'minmax', 'wireless.radioprofile dcim.powerfeed', field=['tx_power_max', 'amperage'], min=[0, 1], max=[1000, 63]
    )
    rules('required', 'cloud.cloudaccount dcim.platform', field=['description', 'napalm_driver'])
    rules('unique', 'circuits.provider dcim.platform', field=['account', 'napalm_driver'], max_instances=[100, 1])


def add_history(known):
    with web_request_context(users()[1], context_detail='seed'):
        kind = save('circuits.circuittype', {'name': 'Microwave'})
    with web_request_context(users()[1]):
        change(kind, description='Line of sight')


SECTIONS = [
    add_foundations,
    add_users,
    add_secrets,
    add_cloud,
    add_circuits,
    add_software,
    add_hardware,
    add_power_and_consoles,
    add_device_groups,
    add_wireless,
    add_virtualization,
    add_ipam,
    add_vpn,
    add_load_balancers,
    add_contacts_and_notes,
    add_groups_and_contexts,
    add_saved_items,
    add_jobs,
    add_relationships,
    add_custom_fields,
    add_validation_rules,
    add_history,
]
