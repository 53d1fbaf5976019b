import { expect, test } from 'vitest';
import { readMcpOptions } from './table.js';

const [OWN, OTHER] = ['http://127.0.0.1:1', 'http://127.0.0.1:2'];

test.each(['NAUTOBOT_URL', 'NAUTOBOT_BASE_URL'])('a flag does not take the token of %s to another server', (name) => {
  const variables = { [name]: OWN, NAUTOBOT_TOKEN: 'own' };
  expect(() => readMcpOptions({ '--nautobot-url': OTHER }, variables)).toThrow(/for another server/);
  expect(readMcpOptions({ '--nautobot-url': `${OWN}/api/` }, variables).token).toBe('own');
  expect(readMcpOptions({ '--nautobot-url': OTHER, '--nautobot-token': 'other' }, variables).token).toBe('other');
  expect(readMcpOptions({ '--nautobot-url': OTHER }, { [name]: OWN }).url).toBe(OTHER);
});

test('a token that is set without an address goes to that of the flag', () => {
  expect(readMcpOptions({ '--nautobot-url': OTHER }, { NAUTOBOT_TOKEN: 'own' }).token).toBe('own');
});
