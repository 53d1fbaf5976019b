import { CUSTOM_FIELDS as FIELD } from '../known.js';
import type { Row } from '../rows.js';
import type { Seeder } from '../seeder.js';

const FIRST = {
  [FIELD.textLoose]: 'prod',
  [FIELD.textExact]: 'CC-100',
  [FIELD.longtext]: 'Ring the bell.\nSign in at reception.',
  [FIELD.integer]: 5,
  [FIELD.decimal]: 1.5,
  [FIELD.boolean]: true,
  [FIELD.date]: '2024-01-15',
  // Not in UTC, since NetBox compares these as text.
  [FIELD.datetime]: '2024-03-01T13:00:00+05:00',
  [FIELD.url]: 'https://example.com/runbooks/alpha',
  [FIELD.json]: { doors: 2 },
  [FIELD.select]: 'gold',
  [FIELD.multiselect]: ['aurora', 'beacon'],
  [FIELD.object]: '@tenant:dunder',
  [FIELD.multiobject]: ['@tenant:dunder', '@tenant:research'],
  [FIELD.filteringDisabled]: 'REF-1',
};

const SECOND = {
  [FIELD.textLoose]: 'non-prod',
  [FIELD.textExact]: 'CC-1000',
  [FIELD.longtext]: 'Escort required.',
  [FIELD.integer]: 12,
  [FIELD.decimal]: 20.25,
  [FIELD.boolean]: false,
  [FIELD.date]: '2024-09-30',
  [FIELD.datetime]: '2024-10-01T09:30:00Z',
  [FIELD.url]: 'https://example.org/runbooks/bravo',
  [FIELD.json]: ['north gate'],
  [FIELD.select]: 'silver',
  [FIELD.multiselect]: ['beacon'],
  [FIELD.object]: '@tenant:research',
  [FIELD.multiobject]: ['@tenant:research'],
  [FIELD.filteringDisabled]: 'REF-2',
};

function field(type: string, rest: Row = {}): Row {
  return { type, object_types: ['dcim.site', 'dcim.device'], ...rest };
}

export async function seedCustomFields(seed: Seeder): Promise<void> {
  await seed.create('extras.customfieldchoiceset', {
    Tiers: {
      extra_choices: [
        ['gold', 'Gold Tier'],
        ['silver', 'Silver Tier'],
        ['bronze', 'Bronze Tier'],
      ],
      choice_colors: { gold: 'yellow' },
    },
    Carriers: {
      extra_choices: [
        ['aurora', 'Aurora'],
        ['beacon', 'Beacon'],
        ['cedar', 'Cedar'],
      ],
      order_alphabetically: true,
      choice_colors: { cedar: 'green' },
    },
    Countries: { base_choices: 'ISO_3166', extra_choices: [] },
    Airports: { base_choices: 'IATA', extra_choices: [] },
  });
  await seed.create('extras.customfield', {
    [FIELD.textLoose]: field('text', {
      object_types: ['dcim.site', 'dcim.device', 'tenancy.tenant'],
      group_name: 'Operations',
      search_weight: 500,
      weight: 10,
      is_cloneable: true,
      validation_regex: '^[a-z-]+$',
    }),
    [FIELD.textExact]: field('text', {
      filter_logic: 'exact',
      group_name: 'Finance',
      unique: true,
      weight: 20,
      validation_regex: '^CC-',
    }),
    [FIELD.longtext]: field('longtext', { ui_visible: 'if-set' }),
    [FIELD.integer]: field('integer', { validation_minimum: 1, validation_maximum: 200, nulls_first: false }),
    [FIELD.decimal]: field('decimal', { validation_minimum: 0, validation_maximum: 1000 }),
    [FIELD.boolean]: field('boolean'),
    [FIELD.date]: field('date'),
    [FIELD.datetime]: field('datetime'),
    [FIELD.url]: field('url'),
    [FIELD.json]: field('json', { validation_schema: { type: ['object', 'array'] } }),
    [FIELD.select]: field('select', { choice_set: '@customfieldchoiceset:Tiers' }),
    [FIELD.multiselect]: field('multiselect', { choice_set: '@customfieldchoiceset:Carriers' }),
    [FIELD.object]: field('object', { related_object_type: 'tenancy.tenant' }),
    [FIELD.multiobject]: field('multiobject', { related_object_type: 'tenancy.tenant' }),
    [FIELD.filteringDisabled]: field('text', { filter_logic: 'disabled', ui_editable: 'no' }),
    // On other types, so that each of these is unknown on sites and devices.
    contract: field('text', { object_types: ['circuits.circuitgroup'], required: true, default: 'standard' }),
    home_site: field('object', {
      object_types: ['virtualization.clustergroup'],
      related_object_type: 'dcim.site',
      related_object_filter: { status: 'active' },
    }),
  });
  await seed.update('dcim.site', {
    alpha: { custom_fields: FIRST },
    bravo: { custom_fields: SECOND },
    // Blank is stored differently from unset.
    echo: { custom_fields: { [FIELD.textExact]: '', [FIELD.multiselect]: [] } },
  });
  await seed.update('dcim.device', { a: { custom_fields: FIRST }, b: { custom_fields: SECOND } });
  await seed.update('tenancy.tenant', { dunder: { custom_fields: { [FIELD.textLoose]: 'prod' } } });
}
