import { defineClient } from 'netbox-ts/core';
import { describe, expect, test } from 'vitest';

/* Faults of releases and of states that the live tests cannot bring about. */

const IGNORED = /^(fields|limit|offset|ordering|exclude|start|id__[gl]te?)$/;

/** A row has a property for each filter that it is asked by. */
async function netboxWith(version, lists) {
  const { catalog } = await import(`../../../../../../generated/v${version.slice(0, 3)}/catalog.ts`);
  const asked = [];
  const meets = (row, key, values) => {
    if (IGNORED.test(key)) return true;
    if (key.endsWith('__gt')) return row[key.slice(0, -4)] > Number(values[0]);
    return values.includes(String(row[key.replace(/__n$/, '')])) !== key.endsWith('__n');
  };
  const fetch = async (url) => {
    const { pathname, searchParams: query } = new URL(String(url));
    const name = pathname.split('/').at(-2);
    if (name === 'status') return Response.json({ 'netbox-version': version, plugins: {} });
    asked.push(name);
    if (!lists[name]) return Response.json({ detail: 'No permission.' }, { status: 403 });
    const rows = lists[name].filter((row) => [...query.keys()].every((key) => meets(row, key, query.getAll(key))));
    if (query.get('ordering') === '-id') rows.reverse();
    return Response.json({ count: rows.length, next: null, results: rows.slice(0, Number(query.get('limit') ?? 50)) });
  };
  const { createClient } = defineClient({ catalog: { ...catalog, netboxVersion: version } });
  return { asked, netbox: createClient({ url: 'http://netbox.test', token: 't', fetch, onWarning: () => {} }) };
}

describe('ports that were made from templates', () => {
  const devices = [
    { id: 1, site_id: 1, rack: { id: 5 } },
    { id: 2, site_id: 2, rack: null },
  ];
  const placed = [
    { id: 1, device_id: 1, site_id: 1, rack_id: 5 },
    { id: 2, device_id: 2, site_id: 2, rack_id: null },
  ];
  const interfaces = [
    ...placed,
    { id: 3, device_id: 1, site_id: null, rack_id: null },
    { id: 4, device_id: 2, site_id: null, rack_id: null },
  ];

  test.each([
    [{ site_id: 1 }, [1, 3]],
    [{ site_id__n: 1 }, [2, 4]],
    [{ NOT: { site_id: 1 } }, [2, 4]],
    [{ rack_id: 5 }, [1, 3]],
    [{ rack_id: 'null' }, [2, 4]],
  ])('%j goes by their device', async (filters, ids) => {
    const { netbox } = await netboxWith('4.4.10', { interfaces, devices });
    expect(await netbox.getAll('dcim.interface', { filters, fields: ['id'] })).toEqual(ids.map((id) => ({ id })));
    expect(await netbox.count('dcim.interface', { filters })).toBe(ids.length);
  });

  test('cost one request and no other right where there are none', async () => {
    const { netbox, asked } = await netboxWith('4.4.10', { interfaces: placed });
    expect(await netbox.count('dcim.interface', { filters: { site_id: 1 } })).toBe(1);
    expect(asked).toEqual(['interfaces', 'interfaces']);
  });

  test('fail the read of a token that may not view devices', async () => {
    const { netbox } = await netboxWith('4.4.10', { interfaces });
    await expect(netbox.count('dcim.interface', { filters: { site_id: 1 } })).rejects.toMatchObject({
      code: 'forbidden',
    });
  });
});

describe('link_peers on a cable of two lanes', () => {
  const end = (id, cable_end, connector) => ({
    id,
    cable: 1,
    cable_id: 1,
    cable_end,
    connector,
    termination_type: 'dcim.interface',
    termination_id: id,
  });
  const peersOn = async (value) => {
    const { netbox } = await netboxWith('4.5.8', {
      interfaces: [1, 2].map((id) => ({ id, cable: { id: 1 }, link_peers: [{ id: 3 }, { id: 4 }] })),
      cables: [{ id: 1, profile: { value } }],
      'cable-terminations': [end(1, 'A', 1), end(2, 'A', 2), end(3, 'B', 1), end(4, 'B', 2)],
    });
    return netbox.getAll('dcim.interface', { fields: ['link_peers'] });
  };

  test('has the peer of the same connector', async () => {
    expect(await peersOn('trunk-2c1p')).toEqual([{ link_peers: [{ id: 3 }] }, { link_peers: [{ id: 4 }] }]);
  });

  test('is refused where the lanes are shuffled', async () => {
    await expect(peersOn('trunk-2c4p-shuffle')).rejects.toMatchObject({
      code: 'refused',
      issues: [{ key: 'link_peers' }],
    });
  });
});
