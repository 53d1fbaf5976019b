import { expect, test } from 'vitest';
import { NAUTOBOT_WIRE, settingsOf } from '../../http/settings.js';

const [OWN, OTHER] = ['http://127.0.0.1:1', 'http://127.0.0.1:2'];
const TOKEN = 'a'.repeat(40);

test.each(['NAUTOBOT_URL', 'NAUTOBOT_BASE_URL'])('NAUTOBOT_TOKEN goes only to the server in %s', (name) => {
  const credentialsFor = (url) =>
    settingsOf({ url }, { [name]: OWN, NAUTOBOT_TOKEN: TOKEN }, NAUTOBOT_WIRE).credentials;
  expect(credentialsFor(OWN).authorization()).toBe(`Token ${TOKEN}`);
  expect(credentialsFor(OTHER).authorization()).toBeUndefined();
  expect(String(credentialsFor(OTHER).advice)).toContain(`another server than ${name}.`);
});
