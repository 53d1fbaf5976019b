import { afterAll, expect, test } from 'vitest';
import { SECRET_HOLDERS } from '../../packages/client/src/backends/nautobot/secrets.js';
import { SECRET_PREFIX, TOKENS } from '../nautobot/known.js';
import { client } from './client.js';
import { raw } from './nautobot.js';
import { Scratch } from './scratch.js';

const careful = await client({ redactSecrets: true });
const scratch = new Scratch();
afterAll(() => scratch.remove());

const SECRET = new RegExp(`.{0,60}(${SECRET_PREFIX}|${TOKENS.admin}|5ec2e75ec2e7|SEED_LOGIN)`);
const secretIn = (value: unknown) => SECRET.exec(JSON.stringify(value))?.[0];

test('no type shows a secret', async () => {
  const holders = new Map(SECRET_HOLDERS.map(({ label, endpoint }) => [label, endpoint]));
  const found = {};
  // Nautobot 3.3.0 fails on a read of whole rows of job logs.
  const labels = careful.objectTypes().filter((label) => label !== 'extras.joblogentry');
  const reads = labels.map(async (label) => {
    const { results } = await careful.getObjects(label, { limit: holders.has(label) ? 100 : 3 });
    found[label] = secretIn(results);
    // A nested holder is known by its endpoint.
    if (holders.has(label) && results[0]) expect(results[0].url).toContain(`/api/${holders.get(label)}/`);
  });
  await Promise.all(reads);
  expect(Object.keys(found).length).toBeGreaterThan(100);
  expect(found).toEqual({});
  expect(secretIn((await raw('extras/webhooks/')).body)).toBeDefined();
}, 300_000);

test('the change log shows none, in its snapshots or its names', async () => {
  const { name } = scratch;
  const url = `https://user:${SECRET_PREFIX}url@example.invalid/`;
  const made = [
    await scratch.add('extras/external-integrations', { name, remote_url: url, headers: { Key: `${SECRET_PREFIX}a` } }),
    await scratch.add('extras/config-contexts', { name, is_active: false, data: { password: `${SECRET_PREFIX}b` } }),
  ];
  for (const { id } of made) {
    expect(secretIn((await raw(`extras/object-changes/?changed_object_id=${id}`)).body)).toBeDefined();
    for (const fields of [undefined, ['object_data', 'object_repr']]) {
      const { results } = await careful.changelogs({ objectId: id, fields });
      expect([results.length, secretIn(results)]).toEqual([1, undefined]);
    }
  }
  expect(secretIn(await careful.getById('extras.externalintegration', made[0].id))).toBeUndefined();
});

test('a config context can be read and tested, all but its secrets', async () => {
  const filters = { local_config_context_data: true };
  const rows = await careful.getAll('dcim.device', { filters, fields: ['config_context'] });
  expect([JSON.stringify(rows).includes('[redacted]'), secretIn(rows)]).toEqual([true, undefined]);
  const where = (WHERE) => careful.count('dcim.device', { filters: { ...filters, WHERE } });
  expect(await where({ 'local_config_context_data.ntp': 'local' })).toBeGreaterThan(0);
  await expect(where({ 'local_config_context_data.enable_password': 'x' })).rejects.toThrow('reveal');
});

test('no filter, sort or group reveals one', async () => {
  await expect(careful.count('users.token', { filters: { key__isw: '0' } })).rejects.toThrow('reveal');
  await expect(careful.count('extras.webhook', { filters: { q: 'made' } })).rejects.toThrow('reveal');
  await expect(careful.getAll('users.token', { ordering: 'key' })).rejects.toThrow('reveal');
  await expect(careful.graphql('{ webhooks(payload_url__ic: "a") { id } }')).rejects.toThrow('reveal');
  await expect(careful.groupBy('extras.webhook', { by: ['secret'] })).rejects.toThrow('reveal');
});
