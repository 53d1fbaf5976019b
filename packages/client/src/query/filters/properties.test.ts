import { createModel } from '@netbox-ts/catalog';
import fc from 'fast-check';
import { createClient, filterSchema, NetBoxError } from 'netbox-ts';
import { expect, test } from 'vitest';
import { catalog } from '../../../../../generated/v4.3/catalog.js';

const RUNS = { seed: 43, numRuns: 1500 };
const model = createModel(catalog);

const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'&=?#/%+;., \nab') }));
const plausible = fc.oneof(
  text,
  fc.integer(),
  fc.boolean(),
  fc.date(),
  fc.ipV4(),
  fc.ipV6(),
  fc.constantFrom('null', '10.0.0.0/8', '2024-01-01', 'dcim.site', 'active'),
);
const value = fc.oneof(
  { arbitrary: plausible, weight: 6 },
  { arbitrary: fc.array(plausible, { maxLength: 3 }), weight: 2 },
  { arbitrary: fc.anything({ withBigInt: true, withMap: true, withSparseArray: true }), weight: 1 },
);

const reads = fc.constantFrom(...model.labels).chain((label) => {
  // Keys that need a look-up on the instance, or are asked in another way, are not this test's business.
  const keys = [...model.type(label).filters.values()]
    .filter(({ key, kind, remedies }) => kind !== 'contentTypeId' && !remedies && key !== 'connected')
    .map(({ key }) => key);
  const key = fc.oneof({ arbitrary: fc.constantFrom('id', ...keys), weight: 15 }, { arbitrary: text, weight: 1 });
  const filters = fc.oneof(
    { arbitrary: fc.dictionary(key, value, { minKeys: 1, maxKeys: 2 }), weight: 15 },
    { arbitrary: fc.anything(), weight: 1 },
  );
  return fc.record({ label: fc.constant(label), filters });
});

/** Text with another normal form is asked for in both, by reads of ids. */
const hasOtherForm = (given) => typeof given === 'string' && given.normalize('NFC') !== given.normalize('NFD');

async function attempt(read) {
  const urls = [];
  const fetch = async (url) => {
    urls.push(new URL(url));
    return new Response('', { status: 418 });
  };
  const outcome = await read(createClient({ url: 'http://netbox.test', token: 't', schema: 'bundled', fetch })).catch(
    (error) => error,
  );
  return { outcome, url: urls[0] };
}

test('any filters are refused, or every condition survives; filterSchema agrees', async () => {
  let sent = 0;
  await fc.assert(
    fc.asyncProperty(reads, async ({ label, filters }) => {
      const { outcome, url } = await attempt((netbox) => netbox.getObjects(label, { filters }));
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(NetBoxError);
      expect(filterSchema(label).safeParse(filters).success).toBe(outcome.code !== 'refused');
      if (outcome.code === 'refused' || url?.pathname.includes('object-types')) return;
      const entries = Object.entries(filters ?? {});
      if (!url) return void expect(entries.some(([, given]) => given.length === 0)).toBe(true);

      sent++;
      const { filters: rules, fields, endpoint } = model.type(label);
      expect(url.pathname).toBe(`/api/${endpoint}/`);
      // Where a filter can multiply a count, or repeat rows, the ids are read first.
      const readsIds =
        [...fields.values()].some(({ multiplied }) => multiplied) ||
        entries.some(
          ([key, given]) =>
            rules.get(key).repeatsRows || (rules.get(key).list === 'one' && [given].flat().some(hasOtherForm)),
        );
      const allowed = new Set(['ordering', ...(readsIds ? ['fields', 'limit'] : [])]);
      for (const [key, given] of entries) {
        const rule = rules.get(key);
        const names = [...(rule.sendAs ?? [key]), ...(rule.kind === 'choice' ? [`${rule.base}__empty`] : [])];
        for (const name of names) allowed.add(name);
        const values = names.flatMap((name) => url.searchParams.getAll(name));
        expect(values.length > 0).toBe([given].flat().length > 0);
        expect(values.filter((each) => each.trim() === '')).toEqual([]);
        if (rule.kind === 'text') expect(values).toEqual(expect.arrayContaining([given].flat().map(String)));
      }
      expect([...url.searchParams.keys()].filter((name) => !allowed.has(name))).toEqual([]);
    }),
    RUNS,
  );
  expect(sent).toBeGreaterThan(RUNS.numRuns / 10);
});

test("a user's text never adds a parameter or changes the path", async () => {
  await fc.assert(
    fc.asyncProperty(text, async (words) => {
      const searched = await attempt((netbox) => netbox.search(words, { objectTypes: ['dcim.site'] }));
      if (searched.url) {
        expect([searched.url.pathname, ...searched.url.searchParams]).toEqual([
          '/api/dcim/sites/',
          ['q', words],
          ...(hasOtherForm(words) ? [['fields', 'id']] : []),
          ['ordering', 'id'],
          ['limit', hasOtherForm(words) ? '1000' : '10'],
        ]);
      }
      const byId = await attempt((netbox) => netbox.getById('dcim.site', words));
      if (byId.url) expect(byId.url.href).toMatch(/^http:\/\/netbox\.test\/api\/dcim\/sites\/\d+\/$/);
      for (const options of [{ fields: [words] }, { ordering: `x${words}` }, { limit: words }]) {
        expect((await attempt((netbox) => netbox.getObjects('dcim.site', options))).outcome.code).toBe('refused');
      }
    }),
    { ...RUNS, numRuns: 300 },
  );
});
