import { filterSchema, objectTypes } from 'netbox-ts';
import { expect, test } from 'vitest';
import * as z from 'zod';

const whole = filterSchema('dcim.device');
const picked = filterSchema('dcim.device', { pick: ['site', 'status', 'name__ic', 'has_primary_ip', 'cf_owner'] });
const issuesOf = (schema, filters) => schema.safeParse(filters).error?.issues;

test.each(['input', 'output'])("JSON Schema has each key's type and choices in %s mode, alone and nested", (io) => {
  const nested = (schema) => z.toJSONSchema(z.object({ filters: schema.describe('Which').optional() }), { io });
  for (const schema of [whole, picked]) {
    for (const { type, properties } of [z.toJSONSchema(schema, { io }), nested(schema).properties.filters]) {
      expect(type).toBe('object');
      expect(properties.has_primary_ip.type).toBe('boolean');
      expect(properties.name__ic.anyOf).toEqual([{ type: 'string' }, { type: 'array', items: { type: 'string' } }]);
      expect(properties.status.anyOf[0].enum).toContain('active');
    }
  }
});

test('pick shows only its keys', () => {
  const { properties, additionalProperties } = z.toJSONSchema(picked);
  expect(Object.keys(properties)).toEqual(['site', 'status', 'name__ic', 'has_primary_ip', 'cf_owner']);
  expect(additionalProperties).toBe(false);
});

test('every type has a schema, and each choice that it shows is taken', () => {
  for (const schema of objectTypes.map(filterSchema)) {
    for (const [key, property] of Object.entries(z.toJSONSchema(schema).properties)) {
      const choices = (property.anyOf ?? [property]).flatMap((each) => each.enum ?? []);
      for (const choice of [choices[0], choices.at(-1)].filter((each) => each !== undefined)) {
        const refusals = (issuesOf(schema, { [key]: choice }) ?? []).map(({ message }) => message);
        // A key that needs another beside it is refused whatever its value.
        expect(
          refusals.filter((message) => message.includes(String(choice))),
          key,
        ).toEqual([]);
      }
    }
  }
});

test('without pick, all that the client takes is given back as it came', () => {
  const filters = { id: '7', cf_owner: 'x', site: { name: 'a' }, OR: [{ name: 'a' }, { NOT: { status: 'active' } }] };
  expect(whole.parse(filters)).toBe(filters);
  expect(picked.parse({ site: ['a'], cf_owner: 1 })).toEqual({ site: ['a'], cf_owner: 1 });
});

test.each([[{ id__in: [1] }], [{ stauts: 'active' }], [{ site: undefined }], [{ has_primary_ip: 'perhaps' }], [null]])(
  'pick keeps the refusal of %j',
  (filters) => {
    expect(issuesOf(whole, filters)).toHaveLength(1);
    expect(issuesOf(picked, filters)).toEqual(issuesOf(whole, filters));
  },
);

test.each([
  [{ role: 'router' }, 'role', /not offered.*site, status/],
  [{ OR: [{ site: 'a' }] }, 'OR', /not offered/],
  [{ site: { name: 'a' } }, 'site', /Nested conditions/],
])('pick refuses %j, and does not strip it', (filters, key, message) => {
  expect(issuesOf(picked, filters)).toMatchObject([{ path: [key], message: expect.stringMatching(message) }]);
});

test.each([
  [{ pick: ['stauts'] }, /stauts.*status/s],
  [{ pick: ['id__in'] }, /id__in/],
  [{ pick: 'site' }, /not a list/],
  [{ pik: ['site'] }, /no such option/],
])('the options %j are refused', (options, message) => {
  expect(() => filterSchema('dcim.device', options)).toThrow(message);
});
