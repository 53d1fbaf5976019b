import { createClient } from 'netbox-ts';
import { connect } from 'netbox-ts/live';
import { describe } from 'vitest';
import { readTests } from '../../reads/suite.js';
import { live } from '../netbox.js';

describe.each([
  ['the root import', createClient],
  ['connect()', connect],
])('%s', (_, create) => {
  readTests((options) => create({ url: live.url, token: live.token, ...options }), live.restrictedToken);
});
