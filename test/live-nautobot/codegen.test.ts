import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { diff, generate, pull } from 'netbox-ts/codegen';
import { createClient as bundledClient, type NautobotClient } from 'netbox-ts/nautobot';
import { afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { compile } from '../codegen/compile.js';
import { typeErrors } from '../codegen/rows.js';
import { scratchFolders } from '../codegen/scratch.js';
import { atLeast, live } from './nautobot.js';

const folder = scratchFolders();
const [snapshot, own] = [folder(), folder()];
const connection = { url: live.url, token: live.token, onWarning() {} };
const reads = [];
const failures = [];
let nautobot: NautobotClient;

afterEach(() => vi.unstubAllEnvs());

beforeAll(async () => {
  vi.stubEnv('NETBOX_URL', '').stubEnv('NAUTOBOT_URL', live.url).stubEnv('NAUTOBOT_TOKEN', live.token);
  expect(await pull({ out: snapshot })).toMatchObject({ product: 'Nautobot', warnings: [] });
  await generate({ from: snapshot, out: own });
  const { createClient, objectTypes } = await import(join(own, 'index.ts'));
  const { catalog } = await import(join(own, 'catalog.ts'));
  nautobot = createClient({ onWarning() {} });
  const read = (type, options, limit) =>
    nautobot.getObjects(type, { ...options, limit }).then(
      ({ results }) => reads.push({ type, options, rows: results }),
      (error) => failures.push(`${type}: ${error.message}`),
    );
  const onRequest = (type) =>
    ['computed_fields', 'relationships', 'config_context'].filter((name) => catalog.types[type].fields[name]);
  await Promise.all(objectTypes.map((type) => read(type, {}, 12)));
  await Promise.all(
    objectTypes.flatMap((type) => (onRequest(type)[0] ? read(type, { fields: onRequest(type) }, 2) : [])),
  );
  return () => nautobot.close();
});

describe('rows of every type, whole and with the fields that are sent on request', () => {
  it('are read', () => {
    // Nautobot 3.3 fails on a log entry whose job result has no natural key.
    expect(failures.filter((failure) => !failure.startsWith('extras.joblogentry'))).toEqual([]);
    const empty = reads.filter(({ rows }) => rows.length === 0).map(({ type }) => type);
    expect(empty.filter((type) => !/archived|datacompliance|jobhook/.test(type))).toEqual([]);
  });

  it('have the types generated from this Nautobot, and would be caught with others', () => {
    const [device] = reads.find(({ type, options }) => type === 'dcim.device' && !options.fields).rows;
    const wrong = [
      { ...device, id: 1 },
      { ...device, location: { ...device.location, object_type: 'dcim.rack' } },
      { ...device, custom_fields: { ...device.custom_fields, watts: 'many' } },
      { ...device, config_context: {} },
    ];
    const errors = typeErrors([...reads, { type: 'dcim.devices', options: {}, rows: wrong }], './index.js', own);
    expect(errors.filter((error) => !error.startsWith('dcim.devices '))).toEqual([]);
    expect(errors).toHaveLength(wrong.length);
  });

  it.runIf(atLeast('3.3'))('have the bundled types', () => {
    expect(typeErrors(reads, 'netbox-ts/nautobot', folder())).toEqual([]);
  });
});

it("types the instance's custom fields, computed fields and relationships", async () => {
  const filters = { cf_watts__gte: 0, rel_serves: { some: {} } };
  const source = `import { createClient } from './index.js';
const row = await createClient().getOne('dcim.device', {
  filters: { ...${JSON.stringify(filters)}, cr_serves__destination: 'an id' },
  fields: ['custom_fields', 'computed_fields', 'relationships'],
  include: { rel_serves: { fields: ['vid'] } },
});
export const values: [number | null, string, number[], 'ipam.vlan'] = [
  row.custom_fields.watts,
  row.computed_fields.shout,
  row.rel_serves.map(({ vid }) => vid),
  row.relationships.serves.destination.object_type,
];
// @ts-expect-error
createClient().count('dcim.device', { filters: { cf_wats: 1 } });
// @ts-expect-error
createClient().count('dcim.device', { filters: { rel_serve: { some: {} } } });`;
  writeFileSync(join(own, 'use.ts'), source);
  expect(compile([join(own, 'use.ts')])).toEqual([]);
  const count = await nautobot.count('dcim.device', { filters });
  expect(count).toBeGreaterThan(0);
  if (atLeast('3.3')) expect(await bundledClient(connection).count('dcim.device', { filters })).toBe(count);
});

it.runIf(live.version === '3.3.0')('has the schema that is bundled', async () => {
  expect(await diff('nautobot', snapshot)).toMatchObject({ differs: false });
});
