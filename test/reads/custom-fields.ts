import { describe, expect, test } from 'vitest';
import { CUSTOM_FIELDS as FIELD, SITES } from '../netbox/seed/known.js';
import { failureOf, valuesOf } from './helpers.js';

const [ALPHA, BRAVO] = [SITES.alpha.name, SITES.bravo.name];

const ANSWERED = [
  [{ [`cf_${FIELD.textExact}`]: 'CC-100' }, [ALPHA]],
  [{ [`cf_${FIELD.textExact}__isw`]: 'cc-1' }, [ALPHA, BRAVO]],
  [{ [`cf_${FIELD.textLoose}`]: 'prod' }, [ALPHA, BRAVO]],
  [{ [`cf_${FIELD.integer}__gt`]: 5 }, [BRAVO]],
  [{ [`cf_${FIELD.integer}__gte`]: 0, [`cf_${FIELD.integer}__lt`]: 6 }, [ALPHA]],
  [{ [`cf_${FIELD.integer}__lt`]: 6 }, [ALPHA]],
  [{ [`cf_${FIELD.datetime}`]: '2024-03-01T08:00:00Z' }, [ALPHA]],
  [{ [`cf_${FIELD.decimal}`]: 1.5 }, [ALPHA]],
  [{ [`cf_${FIELD.decimal}__gt`]: 3 }, [BRAVO]],
  [{ [`cf_${FIELD.boolean}`]: false }, [BRAVO]],
  [{ [`cf_${FIELD.date}__gte`]: '2024-06-01' }, [BRAVO]],
  [{ [`cf_${FIELD.select}`]: ['gold', 'bronze'] }, [ALPHA]],
  [{ [`cf_${FIELD.multiselect}`]: 'aurora' }, [ALPHA]],
];

const REFUSED = [
  [{ cf_costcentre: 'CC-100' }, `cf_${FIELD.textExact}`],
  [{ cf_contract: 'standard' }, 'no such custom field'],
  [{ [`cf_${FIELD.textLoose}__ie`]: 'prod' }, 'WHERE'],
  [{ [`cf_${FIELD.textExact}__contains`]: '100' }, `cf_${FIELD.textExact}__ic`],
  [{ [`cf_${FIELD.integer}`]: 5.5 }, 'whole number'],
  [{ [`cf_${FIELD.boolean}`]: 'yes' }, 'true or false'],
];

export function customFieldTests(clients) {
  describe.each(['admin', 'restricted'])('custom fields, for the %s token', (who) => {
    test.each(ANSWERED)('%j is answered', async (filters, names) => {
      expect(await valuesOf(clients[who], 'dcim.site', filters)).toEqual(names);
    });

    test.each(REFUSED)('%j is refused', async (filters, words) => {
      const error = await failureOf(clients[who].count('dcim.site', { filters }));
      expect([error.code, error.message]).toEqual(['refused', expect.stringContaining(words)]);
    });

    test.each(['n', 'nic'])('__%s keeps the unset rows', async (lookup) => {
      const others = (await valuesOf(clients[who], 'dcim.site', {})).filter((name) => name !== BRAVO);
      const outcome = await valuesOf(clients[who], 'dcim.site', {
        [`cf_${FIELD.textExact}__${lookup}`]: 'CC-1000',
      });
      expect(outcome).toEqual(others);
    });
  });

  test('a field that NetBox does not filter by needs its definition', async () => {
    const filters = { [`cf_${FIELD.filteringDisabled}`]: 'REF-1' };
    expect(await valuesOf(clients.admin, 'dcim.site', filters)).toEqual([ALPHA]);
    expect((await failureOf(clients.restricted.count('dcim.site', { filters }))).message).toContain('Use WHERE');
  });

  test('so does a part of a loose field', async () => {
    const filters = { [`cf_${FIELD.textLoose}__ic`]: 'prod' };
    expect(await valuesOf(clients.admin, 'dcim.site', filters)).toEqual([ALPHA, BRAVO]);
    expect((await failureOf(clients.restricted.count('dcim.site', { filters }))).message).toContain('Use WHERE');
  });

  test('a choice and an id in a custom field are checked', async () => {
    const refusal = async (filters) => (await failureOf(clients.admin.count('dcim.site', { filters }))).message;
    expect(await refusal({ [`cf_${FIELD.select}`]: 'Gold Tier' })).toContain('gold, silver, bronze');
    expect(await refusal({ [`cf_${FIELD.object}`]: 99_999 })).toContain('tenancy.tenant');
  });
}
