// Proves the mapping of GraphQL to REST for every type that has one, on whichever release is under test.
import { randomUUID } from 'node:crypto';
import type { TypeModel } from '@netbox-ts/catalog';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { byRelation } from '../../../packages/client/src/backends/netbox/graphql/rows/by-relation.js';
import { Instance } from '../../../packages/client/src/backends/netbox/instance/instance.js';
import { restSource } from '../../../packages/client/src/backends/netbox/rest/source.js';
import { sortKeysOf } from '../../../packages/client/src/backends/netbox/route/sort-keys.js';
import { sortAsServer } from '../../../packages/client/src/backends/netbox/route/sorted.js';
import type { Row } from '../../../packages/client/src/base/records.js';
import { createTransport } from '../../../packages/client/src/http/transport.js';
import type { Transport } from '../../../packages/client/src/http/types.js';
import { queryOf } from '../../../packages/client/src/query/query.js';
import { call } from '../../netbox/api.js';
import { live } from '../netbox.js';
import { byRest, expectSameRows, mappedFields, mappingOf, readOf, type Subject, trialsOf, tried } from './sweep.js';

const admin = createTransport({ url: live.url, token: live.token });
const model = await (await new Instance({ typed: undefined, trustsTypes: false }).serverFor(admin)()).model();
const subjects: Subject[] = [];
for (const type of model.labels.map((label) => model.type(label) as TypeModel)) {
  const mapping = type.filters.has('id__gt') && (await mappingOf(admin, type));
  if (mapping) subjects.push({ transport: admin, type, mapping });
}
const subjectOf = (label: string) => subjects.find(({ type }) => type.label === label) as Subject;

/** It sees each type but for its first row, so some nested objects are hidden from it. */
let constrained: Transport;
const created: string[] = [];
const totals = { fields: 0, filters: 0, rejected: [] };

beforeAll(async () => {
  const login = { username: `route-${randomUUID()}`, password: `Aa1-${randomUUID()}` };
  const user = await create('users/users', login);
  const labels = subjects.map(({ type }) => type.label).filter((label) => label !== 'extras.tag');
  const rights = { object_types: labels, actions: ['view'], constraints: { id__gt: 1 }, users: [user] };
  await create('users/permissions', { name: login.username, ...rights });
  const version = live.token.startsWith('nbt_') ? 2 : 1;
  const { key, token } = await call<Row>(live, 'POST', 'api/users/tokens/provision/', { ...login, version });
  constrained = admin.withToken(version === 2 ? `nbt_${key}.${token}` : String(token ?? key));
});

afterAll(async () => {
  for (const path of created.reverse()) await call(live, 'DELETE', path);
  console.log(
    `${subjects.length} types, ${totals.fields} fields, ${totals.filters} trials; rejected: ${totals.rejected}`,
  );
});

async function create(list: string, data: object): Promise<number> {
  const { id } = await call<{ id: number }>(live, 'POST', `api/${list}/`, data);
  created.push(`api/${list}/${id}/`);
  return id;
}

test('most types have a mapping, and the large ones have their usual fields and filters', () => {
  expect(subjects.length).toBeGreaterThan(100);
  const { mapping } = subjectOf('dcim.interface');
  const fields = 'name display type mtu created url tags custom_fields tagged_vlans'.split(' ');
  expect(fields.filter((name) => !mapping.field(name))).toEqual([]);
  const filters = 'device_id name name__isw name__nic type type__n enabled mtu__gte tag vrf_id'.split(' ');
  expect(filters.filter((key) => !mapping.filter(key))).toEqual([]);
  expect([mapping.field('connected_endpoints'), mapping.filter('q')]).toEqual([undefined, undefined]);
});

test('a choice that can be stored as null or as an empty text is left for the server to sort', () => {
  const { type, mapping } = subjectOf('dcim.interface');
  expect(sortKeysOf(queryOf(type, { ordering: ['mode'] }), mapping)).toBeUndefined();
  expect(sortKeysOf(queryOf(type, { ordering: ['type'] }), mapping)).toHaveLength(1);
});

test.concurrent.for(subjects.map((subject, turn) => ({ label: subject.type.label, turn })))(
  "$label has REST's fields and filters, and a narrow token gets REST's rows or none",
  { timeout: 300_000 },
  async ({ label, turn }, { expect }) => {
    const subject = subjectOf(label);
    const { type, mapping } = subject;
    const fields = mappedFields(subject);
    const relations = fields.filter((name) => /nested|generic/.test(mapping.field(name)?.is ?? ''));
    const rows = await byRest(admin, queryOf(type, { fields }));
    expect(rows.length, 'rows in the seed').toBeGreaterThan(0);
    const faults: string[] = [];
    const note = (error: Error) => void faults.push(error.message);
    await expectSameRows(subject, queryOf(type, { fields }), rows).catch(async () => {
      for (const name of fields)
        await expectSameRows(subject, queryOf(type, { fields: [name] }), rows).catch(({ message }) =>
          note({ message: `${name}: ${message}` }),
        );
      faults.push('The fields differ.');
    });
    totals.fields += fields.length;

    const matching = new Map();
    for (const term of await trialsOf(subject, rows, turn)) {
      const { ids, fault, isRejected } = await tried(subject, [term]);
      totals.filters++;
      if (fault) faults.push(fault);
      else if (isRejected) totals.rejected.push(`${label}.${term.rule.key}`);
      else if (ids.includes(rows[0]?.id) && mapping.filter(term.rule.key)?.values !== 'choice')
        matching.set(term.rule.key, term);
    }
    const together = [...matching.values()].filter(({ rule }) => rule.base !== 'id');
    if (faults.length === 0) faults.push(...[(await tried(subject, together)).fault ?? []].flat());

    const narrow = { ...subject, transport: constrained };
    const visible = label === 'extras.tag' ? [] : await byRest(constrained, queryOf(type, { fields }));
    const own = fields.filter((name) => !relations.includes(name));
    if (visible.length > 0 && faults.length === 0) {
      await expectSameRows(narrow, queryOf(type, { fields: own }), visible).catch(note);
      for (const name of relations) {
        // Whole nested objects are copied from REST's rows, except for those that come from a list of their own.
        const query = queryOf(type, { fields: [name], idsOnly: !mapping.field(name)?.briefOf });
        await expectSameRows(narrow, query, visible).catch((error) => {
          if (!/GraphQL hides|Cannot return null for non-nullable|REST did not show/.test(error.message))
            note({ message: `narrow ${name}: ${error.message}` });
        });
      }
    }
    expect(faults).toEqual([]);
  },
);

describe.each(['admin', 'constrained'])('for the %s token', (who) => {
  const ports = (): Subject => ({ ...subjectOf('dcim.interface'), transport: who === 'admin' ? admin : constrained });

  test.skipIf(subjects[0]?.mapping.paging !== 'cursor')('REST can choose the ids', async () => {
    const { type, transport } = ports();
    const terms = [{ rule: type.filters.get('kind'), values: ['physical'] }];
    const query = queryOf(type, { terms, fields: ['name', 'type', 'tags', 'custom_fields'] });
    await expectSameRows(ports(), query, await byRest(transport, query), 'rest');
  });

  test.each([['name'], ['-name'], ['type', '-mtu'], ['-enabled', 'description'], ['-created']])(
    'the client sorts by %s as the server does',
    async (...ordering) => {
      const { type, transport, mapping } = ports();
      const query = queryOf(type, { ordering, fields: ordering.map((term) => term.replace('-', '')) });
      const sample = await byRest(transport, query);
      // Short URLs make several stretches, and copies make the texts few beside the rows.
      const rest = { ...restSource(transport), room: () => 70 };
      const rows = sample.toSorted((a, b) => a.id - b.id).flatMap((row) => [row, row, row, row]);
      const sorted = await sortAsServer(rest, query, sortKeysOf(query, mapping), { rows, sample: [] }, undefined);
      expect([...new Set(sorted)]).toEqual(sample);
    },
  );

  test.each([
    ['status', ['active']],
    ['name__ic', ['sw']],
  ])("a join on the device's %s goes through the relation", async (key, values) => {
    const { type, transport, mapping } = ports();
    const far = model.type('dcim.device') as TypeModel;
    const foundBy = queryOf(far, { terms: [{ rule: far.filters.get(key), values }], fields: ['id'] });
    const ids = (await byRest(transport, foundBy)).map(({ id }) => String(id));
    const partOf = (some: string[]) =>
      queryOf(type, {
        terms: [{ rule: type.filters.get('device_id'), values: some, foundBy }],
        fields: ['id', 'device'],
      });
    const parts = [ids.slice(0, 1), ids.slice(1)].map(partOf);
    const expected = await Promise.all(parts.map(async (part) => (await byRest(transport, part)).map(({ id }) => id)));
    const work = {
      parts,
      after: 0,
      selection: 'id device { id }',
      finish: async (rows) => rows,
      signal: AbortSignal.timeout(60_000),
    };
    const found = await byRelation(readOf({ type, transport, mapping }, []), work).catch((error) => error.message);
    if (typeof found === 'string') expect([who, found]).toEqual(['constrained', expect.stringMatching(/non-nullable/)]);
    else expect(found.map(({ rows }) => rows.map(({ id }) => id))).toEqual(expected);
    expect(expected.flat().length).toBeGreaterThan(0);
  });
});
