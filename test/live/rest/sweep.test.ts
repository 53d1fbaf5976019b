import { NetBoxError } from 'netbox-ts/live';
import { describe, expect, test } from 'vitest';
import { guarded, isFault } from '../../sweep/finding.js';
import { lot } from '../../sweep/seeded.js';
import { Subject } from '../../sweep/subject.js';
import { CHECKS, LEAST_PROVED, provedShare, sweep } from '../../sweep/sweep.js';
import { openWorld } from '../../sweep/world.js';
import { live } from '../netbox.js';

const world = await openWorld({ url: live.url, token: live.token });

test.each(Object.keys(CHECKS))('a sample of the check on %s finds no fault', async (chosen) => {
  // Few keys are refused, since most have a remedy.
  const share = chosen === 'refused-keys' ? 1 / 4 : 1 / 30;
  const findings = await sweep(world, (name, check) => check === chosen && lot(name) < share);
  expect(findings.filter(isFault)).toEqual([]);
  expect(findings.length).toBeGreaterThan(chosen === 'filters' ? 250 : 5);
  expect(provedShare(findings, chosen)).toBeGreaterThanOrEqual(chosen === 'filters' ? LEAST_PROVED : 0.2);
});

describe('each check can fail', () => {
  const site = world.model.type('dcim.site');

  /** The verdict of one trial on sites, with a fault put into the client or the catalog. */
  async function verdictOf(check, name, { client = {}, type = {} }) {
    const subject = new Subject({ ...world, client: { ...world.client, ...client } }, { ...site, ...type });
    const trial = CHECKS[check](subject).find((other) => other.name === name);
    return (await guarded(trial.run)).verdict;
  }

  const sendingAs = (key) => ({
    getAll: (label, { filters, fields }) =>
      world.client.getAll(label, { unchecked: { [key]: Object.values(filters)[0] }, fields }),
  });
  const failing = (code) => ({ getAll: () => Promise.reject(new NetBoxError(code, 'It failed.')) });
  const advising = (key, fix) => ({
    getAll: (label, options) =>
      key in options.filters
        ? Promise.reject(new NetBoxError('refused', 'No.', { issues: [{ key, reason: '', fix }] }))
        : world.client.getAll(label, options),
  });
  const changing = (map, key, change) => new Map([...map, [key, { ...map.get(key), ...change }]]);

  test.each([
    ['filters', 'name', 'ignored', { client: sendingAs('nmae') }],
    ['filters', 'name', 'wrong', { client: sendingAs('name__n') }],
    ['filters', 'name', 'crashing', { client: failing('server_error') }],
    [
      'sorts',
      '-name',
      'ignored',
      { client: { getObjects: (label, options) => world.client.getObjects(label, { ...options, ordering: 'id' }) } },
    ],
    ['no-match', 'name', 'ignored', { client: sendingAs('nmae') }],
    ['no-match', 'name', 'wrong', { client: failing('refused') }],
    ['no-match', 'name__n', 'wrong', { client: sendingAs('name') }],
    [
      'no-match',
      'facility',
      'wrong',
      {
        client: failing('refused'),
        type: { filters: changing(site.filters, 'facility', { target: { type: 'dcim.rack', by: 'name' } }) },
      },
    ],
    [
      'pairs',
      'q in name & id',
      'wrong',
      {
        client: {
          getObjects: (label, { filters: { q }, fields }) => world.client.getObjects(label, { filters: { q }, fields }),
        },
      },
    ],
    [
      'figures',
      'tag',
      'wrong',
      {
        client: {
          getAll: async (label, options) =>
            (await world.client.getAll(label, options)).map((row) => ({ ...row, rack_count: row.rack_count * 2 })),
        },
      },
    ],
    ['refused-sorts', '-name', 'needless', { type: { fields: changing(site.fields, 'name', { sortable: false }) } }],
    ['refused-keys', 'name__ic', 'needless', { type: { refused: changing(site.refused, 'name__ic', {}) } }],
    [
      'refused-values',
      "tenant_id given 'null'",
      'needless',
      { client: failing('refused'), type: { filters: changing(site.filters, 'tenant_id', { takesNull: false }) } },
    ],
    ['advice', 'tag__in', 'wrong', { client: advising('tag__in', 'Read extras.tag, then pass the ids as tag_id.') }],
    ['advice', 'favourite_biscuit', 'wrong', { client: advising('favourite_biscuit', 'The nearest filters: name.') }],
  ])('%s tells that %s is %s', async (check, name, verdict, fault) => {
    expect(await verdictOf(check, name, fault)).toBe(verdict);
  });
});
