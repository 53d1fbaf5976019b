import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { sdl as packedSdl } from '../../generated/nautobot/graphql-sdl.js';
import { contentsOf, scratchFolders } from '../../test/codegen/scratch.js';
import { diff, formatDiff, generate, pull } from './index.js';
import { bundledSnapshot } from './snapshot/bundled.js';
import { snapshotFolder } from './snapshot/files.js';
import { snapshotFromDisk } from './snapshot/from-disk.js';
import { slimOpenApi } from './snapshot/openapi.js';

const folder = scratchFolders();
const bundled = await snapshotFromDisk(bundledSnapshot('nautobot'));

const SDL = `type Query {
  devices(name: [String]): [DeviceType]
  vlans: [VLANType]
}

type DeviceType {
  name: String
}

type VLANType {
  vid: Int
}
`;

/** Writes the bundled snapshot cut down to devices and VLANs, after `change` has had its way with it. */
function small(change = () => {}) {
  const paths = Object.entries(bundled.openapi.paths).filter(([path]) => /\/(devices|vlans)\//.test(path));
  const openapi = slimOpenApi({ ...bundled.openapi, paths: Object.fromEntries(paths) });
  const snapshot = { ...bundled, facts: structuredClone(bundled.facts), openapi, graphqlSdl: SDL };
  change(snapshot);
  const out = folder();
  for (const [name, text] of Object.entries(snapshotFolder(snapshot))) writeFileSync(join(out, name), text);
  return out;
}

function withDefinitions({ facts }) {
  const onDevices = { objectTypes: ['dcim.device'], filterLogic: 'exact' };
  facts.customFields.push(
    { ...onDevices, name: 'tier', type: 'select', choices: ['gold'] },
    { ...onDevices, name: 'shout', type: 'computed', filterLogic: 'disabled' },
    {
      ...onDevices,
      name: 'serves',
      type: 'relationship',
      target: 'ipam.vlan',
      far: { side: 'destination', toMany: true },
    },
  );
}

afterEach(() => vi.unstubAllEnvs());

describe('the bundled snapshot', () => {
  it('is what pull writes for a plain Nautobot', () => {
    expect(snapshotFolder(bundled)).toEqual(contentsOf(bundledSnapshot('nautobot')));
    expect([bundled.facts.plugins, bundled.facts.customFields, bundled.warnings]).toEqual([{}, [], []]);
    expect(bundled.graphqlSdl).not.toMatch(/\b(cf|cr|cpf|rel)_/);
  });

  it('gives a module whose packed GraphQL schema is the same text', () => {
    expect(packedSdl === bundled.graphqlSdl).toBe(true);
  });
});

describe('generate', () => {
  it("types an instance's own definitions, and tells when the folder is stale", async () => {
    const out = folder();
    const result = await generate({ from: small(withDefinitions), out });
    expect(result).toMatchObject({ product: 'Nautobot', objectTypes: ['dcim.device', 'ipam.vlan'] });
    const files = contentsOf(out);
    expect(files['objects.ts']).toMatch(/tier: "gold" \| null;.*shout: string;.*serves: \{.*object_type: "ipam.vlan"/s);
    expect(files['schema.ts']).toMatch(/cf_tier\?:.*cr_serves__destination\?:.*"rel_serves": \{ many: "ipam.vlan" \}/s);
    expect(Object.values(files).join()).not.toContain('NetBox ');
    expect((await generate({ from: small(withDefinitions), out, check: true })).changed).toEqual([]);
    expect((await generate({ from: small(), out, check: true })).changed).toContain('schema.ts');
  });

  it("refuses Nautobot's OpenAPI file, which lacks the targets of relations", async () => {
    const from = join(small(), 'openapi.json');
    await expect(generate({ from, out: folder() })).rejects.toThrow('what its relations lead to');
  });
});

describe('diff', () => {
  it('lists definitions, and does not say that Nautobot would ignore a filter', async () => {
    const result = await diff(small(withDefinitions), small());
    expect(result.ignoredFilters).toEqual({});
    expect(result.changes['dcim.device']).toMatchObject({
      filters: { removed: ['cf_tier', 'cr_serves__destination'] },
      fields: { removed: ['computed_fields.shout', 'custom_fields.tier', 'relationships.serves'] },
    });
    expect(formatDiff(result)).toMatch(/^Nautobot 3\.3\.0 -> 3\.3\.0\n\nFilters that 3\.3\.0 would reject/);
  });

  it('refuses two products', async () => {
    await expect(diff('4.3', small())).rejects.toThrow(/NetBox 4\.3\.3, and the second is Nautobot 3\.3\.0/);
  });
});

describe('pull', () => {
  const [url, other] = ['http://localhost:1', 'http://localhost:2'];

  /** The Authorization headers that are sent to a Nautobot that gives its status, and nothing else. */
  async function sent(env, options) {
    for (const name of ['NETBOX_URL', 'NETBOX_TOKEN', 'NAUTOBOT_URL', 'NAUTOBOT_TOKEN'])
      vi.stubEnv(name, env[name] ?? '');
    const requests = [];
    const fetch = async (...given) => {
      requests.push(new Request(...given));
      if (requests.at(-1).url.endsWith('/status/')) return Response.json({ 'nautobot-version': '3.3.0' });
      return Response.json({ detail: 'Gone' }, { status: 404 });
    };
    await expect(pull({ ...options, fetch, out: folder() })).rejects.toThrow();
    expect(requests.some((request) => request.url.includes('/api/swagger/'))).toBe(true);
    return [...new Set(requests.flatMap(({ headers }) => headers.get('authorization') ?? []))];
  }

  it.each([
    [{ NAUTOBOT_URL: url, NAUTOBOT_TOKEN: 'its' }, {}, ['Token its']],
    [{ NAUTOBOT_URL: url, NAUTOBOT_TOKEN: 'its', NETBOX_TOKEN: 'foreign' }, { url }, ['Token its']],
    [{ NAUTOBOT_TOKEN: 'its' }, { url }, ['Token its']],
    [{}, { url, token: 'given' }, ['Token given']],
    [{ NAUTOBOT_URL: other, NAUTOBOT_TOKEN: 'foreign' }, { url }, []],
    [{ NETBOX_URL: other, NETBOX_TOKEN: 'foreign' }, { url }, []],
  ])('finds a Nautobot under %j and %j, and sends only its token', async (env, options, headers) => {
    expect(await sent(env, options)).toEqual(headers);
  });
});
