import { createClient } from 'netbox-ts';
import { checkToken, connect } from 'netbox-ts/live';
import { createClient as createClient46 } from 'netbox-ts/v4.6';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CUSTOM_FIELDS, SITES } from '../../netbox/seed/known.js';
import { failureOf, valuesOf } from '../../reads/helpers.js';
import { atLeast, live, raw } from '../netbox.js';

const server = { url: live.url, token: live.token };

describe('a server that differs from the types', () => {
  const regex = { filters: { name__regex: '^Alpha' }, fields: ['name'] };

  test.skipIf(atLeast('4.3.5'))('a filter that it would ignore is refused, naming both versions', async () => {
    const { code, message } = await failureOf(createClient46(server).getAll('dcim.site', regex));
    expect(code).toBe('refused');
    expect(message).toMatch(
      new RegExp(`types are for NetBox 4\\.6\\.\\d+, and the server runs ${live.version}.*name__regex`, 's'),
    );
  });

  test.runIf(atLeast('4.3.5'))('a filter that it has is answered', async () => {
    expect(await createClient46(server).getAll('dcim.site', regex)).toEqual([{ name: SITES.alpha.name }]);
  });

  test.runIf(atLeast('4.5'))('a filter or a field that it has dropped is refused, and whole rows warn', async () => {
    const netbox = createClient(server);
    expect((await failureOf(netbox.count('users.user', { filters: { is_staff: true } }))).message).toContain(
      live.version,
    );
    expect((await failureOf(netbox.getAll('users.user', { fields: ['is_staff'] }))).message).toContain(live.version);
    expect((await netbox.getObjects('users.user')).warnings.join()).toContain('is_staff');
  });

  test.skipIf(atLeast('4.6'))('a type that it lacks is refused', async () => {
    expect((await failureOf(createClient46(server).count('dcim.cablebundle'))).message).toContain(live.version);
  });

  test('the read fails when its schema cannot be loaded', async () => {
    const withoutSchema = (request, init) =>
      String(request.url ?? request).includes('/api/schema/')
        ? Promise.resolve(new Response('', { status: 404 }))
        : fetch(request, init);
    const create = live.version === '4.3.3' ? createClient46 : createClient;
    expect((await failureOf(create({ ...server, fetch: withoutSchema }).count('dcim.site'))).code).toBe(
      'schema_unavailable',
    );
    expect(await create({ ...server, fetch: withoutSchema, schema: 'bundled' }).count('dcim.site')).toBeGreaterThan(0);
  });
});

test('a branch is refused where no plugin would read it', async () => {
  for (const schema of ['auto', 'bundled']) {
    const { issues } = await failureOf(createClient({ ...server, branch: 'td5smq0f', schema }).count('dcim.site'));
    expect(issues[0].key).toBe('branch');
  }
});

test("the catalog's labels are the instance's own", async () => {
  const netbox = await connect(server);
  const listed = (await netbox.getAll('core.objecttype')).map(({ app_label, model }) => `${app_label}.${model}`);
  expect(netbox.objectTypes().filter((label) => !listed.includes(label))).toEqual([]);
});

test('a custom field counts from the moment it is added until the moment it is deleted', async () => {
  const netbox = createClient(server);
  const count = () => netbox.count('ipam.role', { filters: { cf_just_added: 'x' } });
  expect((await failureOf(count())).code).toBe('refused');
  const body = JSON.stringify({ name: 'just_added', type: 'text', object_types: ['ipam.role'] });
  const { id } = (await raw('extras/custom-fields/', { method: 'POST', body })).body;
  const remove = () => raw(`extras/custom-fields/${id}/`, { method: 'DELETE' });
  onTestFinished(remove);
  expect(await count()).toBe(0);
  await remove();
  expect((await failureOf(count())).code).toBe('refused');
});

test('each accepted __empty on a custom field finds exactly the unset rows', async () => {
  const netbox = await connect(server);
  const sites = await netbox.getAll('dcim.site', { fields: ['name', 'custom_fields'] });
  const keys = (await netbox.describe('dcim.site')).customFields
    .flatMap(({ filters }) => filters)
    .filter((key) => key.endsWith('__empty'));
  expect(keys).toContain(`cf_${CUSTOM_FIELDS.textExact}__empty`);
  for (const key of keys) {
    // A list that has been emptied is unset too.
    const isUnset = ({ custom_fields }) => String(custom_fields[key.slice(3, -7)] ?? '') === '';
    for (const wanted of [true, false]) {
      const names = sites.filter((site) => isUnset(site) === wanted).map(({ name }) => name);
      expect.soft(await valuesOf(netbox, 'dcim.site', { [key]: wanted }), `${key}: ${wanted}`).toEqual(names.sort());
    }
  }
});

test('checkToken accepts a token with few rights, and no wrong one', async () => {
  await expect(checkToken({ url: live.url, token: live.restrictedToken })).resolves.toBeUndefined();
  expect((await failureOf(checkToken({ url: live.url, token: 'f'.repeat(40) }))).code).toBe('unauthorized');
});
