import type { Rows } from '../rows.js';
import type { Seeder } from '../seeder.js';

const TECHNICAL = { contact: '@contact:NOC desk', role: '@contactrole:Technical', priority: 'primary' };
const BILLING = { contact: '@contact:Accounts office', role: '@contactrole:Billing', priority: 'secondary' };

export async function seedContacts(seed: Seeder): Promise<void> {
  await seed.create('tenancy.contactgroup', {
    Operations: {},
    'On call': { parent: '@contactgroup:Operations' },
    Finance: {},
    Payables: { parent: '@contactgroup:Finance' },
  });
  await seed.create('tenancy.contactrole', { Technical: {}, Billing: {}, Emergency: {} });
  await seed.create('tenancy.contact', {
    'NOC desk': {
      groups: ['@contactgroup:On call'],
      title: 'First line',
      phone: '+1 202 555 0100',
      email: 'noc@example.com',
      address: '1 Harbour Road',
      link: 'https://example.com/noc',
    },
    'Accounts office': {
      groups: ['@contactgroup:Payables', '@contactgroup:Finance'],
      title: 'Invoices',
      phone: '+44 20 7946 0000',
      email: 'accounts@example.org',
      address: '22 Valley Lane',
      link: 'https://example.org/accounts',
    },
    Reception: {},
  });

  // The first two rows of every type that can be filtered by contact get different ones.
  const assignments: Rows = {};
  for (const { type, filters } of seed.endpoints.values()) {
    if (!filters.has('contact_role')) continue;
    for (const [index, reference] of seed.created(type).slice(0, 2).entries()) {
      assignments[reference] = { object: `@${reference}`, ...(index === 0 ? TECHNICAL : BILLING) };
    }
  }
  await seed.create('tenancy.contactassignment', {
    ...assignments,
    // A second contact, so that two assignments can each satisfy half of a query.
    second: { object: '@site:alpha', contact: '@contact:Reception', role: '@contactrole:Emergency' },
  });
}
