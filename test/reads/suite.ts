import { beforeAll } from 'vitest';
import { customFieldTests } from './custom-fields.js';
import { methodTests } from './methods.js';
import { valueTests } from './values.js';

/** The REST reads on the test data set. They run on a live NetBox, and on its recordings. */
export function readTests(makeClient, restrictedToken) {
  const clients = {};
  beforeAll(async () => {
    clients.admin = await makeClient({});
    clients.redacting = await makeClient({ redactSecrets: true });
    clients.restricted = clients.admin.withToken(restrictedToken);
  });
  methodTests(clients);
  valueTests(clients);
  customFieldTests(clients);
}
