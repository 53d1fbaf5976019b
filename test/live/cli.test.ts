import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { runCli } from '../cli/run.js';
import { scratchFolders } from '../codegen/scratch.js';
import { CABLE_PATHS, DEVICES, IPAM, RACK, SECRETS, SITES, USERS } from '../netbox/seed/known.js';
import { live, raw } from './netbox.js';

const folder = scratchFolders();

beforeAll(() => {
  vi.stubEnv('NETBOX_URL', live.url);
  vi.stubEnv('NETBOX_TOKEN', live.token);
  vi.stubEnv('XDG_CACHE_HOME', folder());
});

afterAll(() => vi.unstubAllEnvs());

async function text(args, surroundings) {
  const { code, stdout, stderr } = await runCli(args, surroundings);
  expect(code, stderr).toBe(0);
  return stdout;
}

const rows = async (...args) =>
  (await text(args))
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const listed = async (path) => (await raw(`${path}${path.includes('?') ? '&' : '?'}ordering=id&limit=0`)).body.results;
const idsOf = (list) => list.map(({ id }) => id);

describe('get', () => {
  it.each([
    ['dcim/devices', [`site.name=${SITES.alpha.name}`], (row) => row.site.name === SITES.alpha.name],
    [
      'dcim/devices',
      [`name=${DEVICES.router}`, `name=${DEVICES.server}`],
      (row) => [DEVICES.router, DEVICES.server].includes(row.name),
    ],
    ['dcim/devices', ['tenant=null'], (row) => !row.tenant],
    ['dcim/devices', ['rack=null'], (row) => !row.rack],
    ['dcim/devices', ['rack.name=null'], (row) => !row.rack],
    ['dcim/devices', ['rack.description=null'], (row) => !row.rack?.description],
    ['dcim/devices', [`rack.name=${RACK.name}`, 'rack.name=null'], (row) => !row.rack || row.rack.name === RACK.name],
    ['dcim/devices', [`rack.name!=${RACK.name}`], (row) => row.rack?.name !== RACK.name],
    ['dcim/devices', ['primary_ip4=null'], (row) => !row.primary_ip4],
    ['dcim/devices', ['interfaces=null'], (row) => row.interface_count === 0],
    ['dcim/devices', ['tags!=null'], (row) => row.tags.length > 0],
    ['dcim/devices', ['tags.slug=gold'], (row) => row.tags.some(({ slug }) => slug === 'gold')],
    ['dcim/devices', ['tags.none.slug=gold'], (row) => !row.tags.some(({ slug }) => slug === 'gold')],
    ['ipam/ip-addresses', ['assigned_object=null'], (row) => !row.assigned_object],
    ['ipam/prefixes', ['scope=null'], (row) => !row.scope],
    [
      'ipam/ip-addresses',
      [`assigned_object.dcim.interface.device.name=${DEVICES.router}`],
      (row) => row.assigned_object?.device?.name === DEVICES.router,
    ],
    [
      'dcim/sites',
      ['--filters', `{"OR": [{"slug": "${SITES.alpha.slug}"}, {"NOT": {"region": {}}}]}`],
      (row) => row.slug === SITES.alpha.slug || !row.region,
    ],
  ])('%s %j keeps the rows whose own fields say so', async (endpoint, words, keeps) => {
    const type = { 'dcim/devices': 'dcim.device', 'dcim/sites': 'dcim.site', 'ipam/prefixes': 'ipam.prefix' }[endpoint];
    const all = await listed(`${endpoint}/`);
    const expected = idsOf(all.filter(keeps));
    expect(expected.length).toBeGreaterThan(0);
    expect(expected.length).toBeLessThan(all.length);
    // Rows that another run adds in the meantime are left out.
    const found = idsOf(await rows('get', type ?? 'ipam.ipaddress', ...words, '--fields', 'id'));
    expect(found.filter((id) => idsOf(all).includes(id))).toEqual(expected);
  });

  it('gives dotted columns as CSV, and a heading alone for no rows', async () => {
    const csv = (name) =>
      text(['get', 'dcim.device', `name=${name}`, '--fields', 'name,site.slug,status,site', '--format', 'csv']);
    expect(await csv(DEVICES.router)).toBe(
      `name,site.slug,status,site\n${DEVICES.router},${SITES.alpha.slug},active,${SITES.alpha.name}\n`,
    );
    expect(await csv('no.such=name')).toBe('name,site.slug,status,site\n');
  });

  it('sorts and limits, and gives a terminal a table', async () => {
    const words = [
      'get',
      'dcim.site',
      `slug=${SITES.alpha.slug}`,
      `slug=${SITES.bravo.slug}`,
      '--sort',
      '-name',
      '--limit',
      '1',
    ];
    expect(await rows(...words)).toMatchObject([{ ...SITES.bravo, status: { value: expect.any(String) } }]);
    expect(await text(words, { columns: 100 })).toMatch(/^ *id {2}display +status.*\n *\d+ {2}Bravo Depot .*\n$/);
  });

  it('refuses a custom field that the rows do not have', async () => {
    expect(await runCli(['get', 'dcim.site', '--fields', 'cf_teir,cf_tier'])).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(/'cf_teir': .*The nearest keys: tier/),
    });
  });

  it('masks secrets unless it is told not to', async () => {
    expect(await text(['get', 'wireless.wirelesslan'])).not.toContain(SECRETS.wirelessPsk);
    expect(await text(['get', 'wireless.wirelesslan', '--show-secrets'])).toContain(SECRETS.wirelessPsk);
    expect(await text(['graphql', '{ wireless_lan_list { auth_psk } }'])).not.toContain(SECRETS.wirelessPsk);
  });

  it('fails for a type that the token may not view', async () => {
    expect(await runCli(['get', 'dcim.rack', '--token', live.restrictedToken])).toMatchObject({ code: 3, stdout: '' });
  });
});

it('count gives a bare number, groups and totals', async () => {
  const racks = await listed(`dcim/racks/?site=${SITES.alpha.slug}`);
  const totals = { count: racks.length, 'sum.u_height': racks.reduce((sum, { u_height }) => sum + u_height, 0) };
  const count = ['count', 'dcim.rack', `site=${SITES.alpha.slug}`];
  expect(await text(count, { columns: 80 })).toBe(`${racks.length}\n`);
  expect(await rows(...count, '--by', 'site.name', '--sum', 'u_height')).toEqual([
    { 'site.name': SITES.alpha.name, ...totals },
  ]);
  expect(await rows(...count, 'name=none', '--sum', 'u_height')).toEqual([{ count: 0, 'sum.u_height': null }]);
  expect(await text([...count, '--by', 'status'], { columns: 80 })).toContain('█');
});

it('utilization gives figures, and bars on a terminal', async () => {
  const words = ['utilization', 'ipam.prefix', `prefix=${IPAM.prefix}`, 'vrf=null'];
  const [{ display, used, size, free }] = await rows(...words);
  expect([display, size, used + free]).toEqual([IPAM.prefix, 254, 254]);
  expect(await text(words, { columns: 80 })).toMatch(/percent\n.* {2}[█▏▎▍▌▋▊▉]+\n$/);
});

it('search names each type, and says where there is more', async () => {
  const { stdout, stderr } = await runCli(['search', 'alpha', '--types', 'dcim.site,dcim.device', '--limit', '1']);
  expect(stdout).toMatch(/^\{"object_type":"dcim.site".*\n\{"object_type":"dcim.device".*\n$/);
  expect(stderr).toContain('netbox-ts get dcim.device q=alpha');
});

it('changes shows what changed, and says where there is more', async () => {
  const [{ id }] = await listed(`dcim/sites/?slug=${SITES.renamed.slug}`);
  const words = ['changes', 'dcim.site', String(id), `user_name=${USERS.operator}`];
  const rename = { field: 'name', before: SITES.renamed.formerName, after: SITES.renamed.name };
  expect((await rows(...words)).flatMap(({ changes }) => changes)).toContainEqual(rename);
  expect(await text(words, { columns: 300 })).toContain(`name: "${rename.before}" → "${rename.after}"`);
  expect(await runCli(['changes', '--limit', '1', '--fields', 'user.username'])).toMatchObject({
    stdout: expect.stringMatching(/^\{"user.username":.*\n$/),
    stderr: expect.stringContaining('--all'),
  });
});

describe('related', () => {
  const trace = (name) => ['related', 'dcim.interface', `device=${DEVICES.router}`, `name=${name}`, 'trace'];

  it('traces a cable, and warns of a dead end', async () => {
    expect(await text([...trace(CABLE_PATHS.complete), '--format', 'csv'])).toMatch(
      new RegExp(`^near,cable,status,far\n${DEVICES.router} .*eth0.*,${DEVICES.host} .*\n$`, 's'),
    );
    expect((await runCli(trace(CABLE_PATHS.deadEnd))).stderr).toContain('reaches no endpoint');
  });

  it('lists free addresses and the units of a rack, by id', async () => {
    const [prefix] = await listed(`ipam/prefixes/?prefix=${IPAM.prefix}&vrf_id=null`);
    const free = (await raw(`ipam/prefixes/${prefix.id}/available-ips/?limit=2`)).body.map(({ address }) => ({
      address,
    }));
    expect(await rows('related', 'ipam.prefix', String(prefix.id), 'available-ips', '--limit', '2')).toMatchObject(
      free,
    );
    const units = await text(['related', 'dcim.rack', `name=${RACK.name}`, 'elevation'], { columns: 100 });
    expect(units).toMatch(new RegExp(`^rear .*${DEVICES.rearMounted}`, 'm'));
  });

  it('takes no guess among several objects', async () => {
    const { code, stderr } = await runCli(['related', 'dcim.interface', `device=${DEVICES.router}`, 'trace']);
    expect([code, stderr]).toEqual([3, expect.stringContaining('Add a filter, or use netbox-ts get.')]);
  });
});

it('graphql takes a file or standard input, and pages with --all', async () => {
  const file = join(folder(), 'site.graphql');
  writeFileSync(
    file,
    '\ufeffquery ($slug: String!) {\r\n  site_list(filters: { slug: { exact: $slug } }) { name }\r\n}\r\n',
  );
  const answer = await text(['graphql', file, '--variables', JSON.stringify({ slug: SITES.alpha.slug })]);
  expect(JSON.parse(answer)).toEqual({ site_list: [{ name: SITES.alpha.name }] });
  const csv = await text(['graphql', '--all', '--format', 'csv'], {
    stdin: '{ site_list { name slug region { name } } }',
  });
  expect(csv).toMatch(new RegExp(`^name,slug,region.name\n.*${SITES.charlie.name},${SITES.charlie.slug},\n`, 's'));
  expect(await runCli(['graphql', '{ site_list { nme } }'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('name'),
  });
});

it('describe lists types, and the parts of one', async () => {
  expect(await rows('describe')).toContainEqual({ object_type: 'dcim.device' });
  expect(await rows('describe', 'dcim.device', 'relations')).toContainEqual({
    name: 'interfaces',
    toMany: true,
    targets: ['dcim.interface'],
  });
  const page = await text(['describe', 'dcim.device'], { columns: 80 });
  expect(page).toMatch(/FIELDS.*FILTERS.*RELATIONS.*cf_tier/s);
  expect(page.split('\n').filter((line) => line.length > 80)).toEqual([]);
});

it('utilization takes more columns, also where nothing matches', async () => {
  const words = ['utilization', 'dcim.rack', '--fields', 'site.name'];
  const racks = await rows('get', 'dcim.rack', '--fields', 'id,site.name');
  const pairs = (list) => Object.fromEntries(list.map((row) => [row.id, row['site.name']]));
  const measured = await rows(...words);
  expect(pairs(measured)).toEqual(pairs(racks));
  expect(measured[0]).toMatchObject({ 'site.name': expect.any(String), percent: expect.any(Number) });
  expect(await rows(...words, 'name=no-such-rack')).toEqual([]);
});

describe('everyday habits', () => {
  it('a type has a short name, and a column a heading to sort by', async () => {
    const args = [
      'get',
      'devices',
      `site=${SITES.bravo.slug}`,
      '--fields',
      'Host name=name,site.name',
      '--sort=-Host name',
    ];
    const names = (await raw(`dcim/devices/?site=${SITES.bravo.slug}&ordering=-name`)).body.results.map(
      ({ name }) => name,
    );
    expect(await rows(...args)).toEqual(names.map((name) => ({ 'Host name': name, 'site.name': SITES.bravo.name })));
    expect(await rows(...args, '--offset', '1', '--limit', '1')).toMatchObject([{ 'Host name': names[1] }]);
    expect(await text([...args, '--format', 'table'])).toMatch(/^Host name +site\.name\n/);
    expect(await text([...args, '--format', 'excel'])).toMatch(/^\uFEFFHost name,site\.name\r\n/);
  });

  it.each([
    ['name=id,name', 'Two columns have this heading'],
    ['A=name,B=name', 'two headings'],
    ['site.name=Site', 'Write Site=site.name'],
    ['=name', 'Heading=path'],
  ])('--fields %s is refused', async (fields, words) => {
    expect(await runCli(['get', 'device', '--fields', fields])).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(words),
    });
  });

  it('count takes every figure, sorts by one, and pages', async () => {
    const devices = (await listed('dcim/devices/')).filter(({ site }) => site.name === SITES.alpha.name);
    const ports = devices.reduce((sum, { interface_count }) => sum + interface_count, 0);
    const figures = ['--avg', 'Ports=interfaces.$count', '--count-distinct', 'role', '--list', 'name'];
    const counts = ['--counts', 'racked:rack!=null', '--counts', 'racked:status=active', '--counts', 'tenant=null'];
    const args = ['count', 'device', '--by', 'site.name', ...figures, ...counts, '--sort', 'count-distinct.role,count'];
    expect(await rows(...args, '--offset', '2')).toEqual([
      {
        'site.name': SITES.alpha.name,
        count: devices.length,
        Ports: ports / devices.length,
        'countDistinct.role': new Set(devices.map(({ role }) => role.id)).size,
        'list.name': devices.map(({ name }) => name),
        'counts.racked': devices.filter(({ rack, status }) => rack && status.value === 'active').length,
        'counts.tenant=null': devices.filter(({ tenant }) => !tenant).length,
      },
    ]);
    expect((await runCli(['count', 'site', '--by', 'name', '--limit', '1'])).stderr).toMatch(/ties with \d+ more/);
  });

  it('changes finds an object by its filters, since a relative time', async () => {
    const [{ id }] = await listed(`dcim/sites/?slug=${SITES.renamed.slug}`);
    const byId = await rows('changes', 'dcim.site', String(id), 'action=update');
    expect(byId.length).toBeGreaterThan(0);
    expect(await rows('changes', 'site', `slug=${SITES.renamed.slug}`, 'action=update', 'time_after=-5000w')).toEqual(
      byId,
    );
    expect(await rows('changes', 'site', `slug=${SITES.renamed.slug}`, 'time_after=+1d')).toEqual([]);
    expect(await runCli(['changes', 'site', `slug=${SITES.deleted.slug}`])).toMatchObject({
      code: 0,
      stdout: '',
      stderr: expect.stringContaining('No dcim.site matches now'),
    });
  });

  it('a table of cables shows both ends with their devices', async () => {
    const [{ cable, link_peers }] = await listed(
      `dcim/interfaces/?device=${DEVICES.router}&name=${CABLE_PATHS.direct}`,
    );
    const table = await text(['get', 'cable', `id=${cable.id}`, '--format', 'table']);
    expect(table).toContain(`${DEVICES.router} ${CABLE_PATHS.direct}`);
    expect(table).toContain(`${link_peers[0].device.name} ${link_peers[0].display}`);
  });

  it('status names the product and its release', async () => {
    expect(await rows('status')).toMatchObject([{ product: 'NetBox', version: live.version }]);
    expect(await text(['status', '--format', 'table'])).toMatch(/^product +NetBox$/m);
  });

  it('utilization keeps what is full enough, and related lists blocks of one length', async () => {
    const all = await rows('utilization', 'prefix');
    const full = all.filter(({ percent }) => percent >= 5);
    expect(full.length).toBeLessThan(all.length);
    expect(await rows('utilization', 'prefix', '--min-percent', '5', '--offset', '1')).toEqual(full.slice(1));
    const blocks = await rows(
      'related',
      'prefix',
      `prefix=${IPAM.container}`,
      'available-prefixes',
      '--prefix-length=28',
      '--limit=2',
    );
    expect(blocks.map(({ prefix }) => prefix)).toEqual(['10.20.0.0/28', '10.20.0.16/28']);
  });
});
