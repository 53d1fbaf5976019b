import { createModel } from '@netbox-ts/catalog';
import { describe, expect, test } from 'vitest';
import { remedyQuery } from '../../backends/common/remedies.js';
import { PATH_CHECKS } from '../path-checks.js';
import { Scope } from '../scope.js';
import { checkFilters } from './check.js';
import { remedyFor } from './remedies.js';

const SAMPLES = {
  boolean: 'false',
  date: '2024-03-01',
  datetime: '2024-03-01T08:00:00Z',
  address: '10.0.0.1',
  contentType: 'dcim.site',
};
const KINDS = 'text longtext url integer decimal boolean date datetime select multiselect object multiobject json';
const customFields = KINDS.split(' ').flatMap((type) =>
  ['exact', 'loose', 'disabled'].map((filterLogic) => ({
    name: `${type}_${filterLogic}`,
    type,
    filterLogic,
    objectTypes: ['dcim.site'],
    ...(type.endsWith('object') && { target: 'tenancy.tenant' }),
  })),
);

/** Each family's catalog, also as its earliest release has it. */
const RELEASES = ['4.3.0', '4.3.7', '4.5.0', '4.7.0'];

describe.each(RELEASES)('on NetBox %s', (netboxVersion) => {
  test('every remedy, and the condition of every note, passes the check, for a value and for null', async () => {
    const { catalog } = await import(`../../../../../generated/v${netboxVersion.slice(0, 3)}/catalog.ts`);
    const model = createModel({ ...catalog, netboxVersion });
    const site = model.type('dcim.site');
    const rules = [
      ...model.labels.flatMap((label) =>
        [...model.type(label).filters.values()].map((rule) => [model.type(label), rule]),
      ),
      ...customFields.flatMap((definition) =>
        [...model.dialect.customFilters(definition, netboxVersion).filters.values()].map((rule) => [
          site,
          { ...rule, definition },
        ]),
      ),
    ].filter(([, rule]) => rule.remedies || rule.notes?.some(({ when }) => when.finds));
    expect(rules.length).toBeGreaterThan(100);
    const faults = rules.flatMap(([type, rule]) =>
      [rule.choices?.[0] ?? SAMPLES[rule.kind] ?? '7', ...(rule.takesNull ? ['null'] : [])].flatMap((value) => {
        const scope = new Scope(undefined, { customFields, contentTypeIds: new Map() }, PATH_CHECKS);
        const partner = rule.needs && { [rule.needs.keys[0]]: 'dcim.site' };
        checkFilters(type, { [rule.key]: value, ...partner }, { scope, path: '', depth: 1 });
        const templates = (rule.remedies ?? []).flatMap(({ suspects, ask }) => (suspects ? [suspects, ask] : []));
        try {
          for (const each of templates) if (each !== 'inherited') remedyQuery(type, each, { rule, values: [value] });
          for (const { when } of rule.notes ?? [])
            if (when.finds && value !== 'null')
              remedyQuery(model.type(when.type ?? type.label), when.finds, { rule, values: [value] });
        } catch (error) {
          scope.issues.push(...error.issues);
        }
        return scope.issues.map(({ reason }) => `${type.label} ${rule.key}=${value}: ${reason}`);
      }),
    );
    expect(faults).toEqual([]);
  });
});

describe('a remedy', () => {
  const term = (key, values, remedy, kind = 'id') => {
    const [base, lookup = ''] = key.split('__');
    return { rule: { key, base, lookup, kind, remedies: [remedy] }, values };
  };

  test.each([
    [term('a_id', ['1', '2'], { ask: { b: { 'c{id}': '{values}' } } }), { b: { c_id: ['1', '2'] } }],
    [term('a__nic', ['x'], {}, 'text'), { NOT: { a__ic: ['x'] } }],
    [term('a', ['1', 'null'], { ask: { WHERE: { a: { in: '{values}' } } } }), { WHERE: { a: { in: [1, null] } } }],
    [term('a', ['1', '2'], { ask: { b: '{value}' } }), { OR: [{ b: '1' }, { b: '2' }] }],
    [term('a__n', ['1', 'null'], { values: /null/, ask: { b: 1 } }), { NOT: { OR: [{ b: 1 }, { a: ['1'] }] } }],
    [term('a', ['false'], { ask: { b: 1 } }, 'boolean'), { NOT: { b: 1 } }],
    [term('a', ['false'], { ask: { b: '{value}' } }, 'boolean'), { b: 'false' }],
    [term('a', ['1'], { values: /null/, ask: { b: 1 } }), undefined],
    [term('a__lt', ['1'], { unlessBeside: ['gt'], ask: { b: 1 } }), undefined],
    [term('a', [], { ask: { b: 1 } }), undefined],
  ])('%j gives %j', (given, condition) => {
    expect(remedyFor(given, ['a__gt'])).toEqual(condition);
  });

  test('alone may use OWN', async () => {
    const { catalog } = await import('../../../../../generated/v4.3/catalog.ts');
    const scope = new Scope();
    checkFilters(createModel(catalog).type('dcim.site'), { OWN: { name: 'a' } }, { scope, path: '', depth: 1 });
    expect(scope.issues.map(({ key }) => key)).toEqual(['OWN']);
  });
});
