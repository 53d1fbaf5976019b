import { expect, test } from 'vitest';
import { settingsOf } from './settings.js';

const [PLAIN, SECURE] = ['http://plain.test:3128', 'http://secure.test:3128'];
const BOTH = { HTTP_PROXY: PLAIN, HTTPS_PROXY: SECURE };

function proxyFor(url, env) {
  const { proxy } = settingsOf({ url, proxy: { env } }, {});
  return proxy ? proxy.origin : proxy;
}

test.each([
  ['https://netbox.test', BOTH, SECURE],
  ['netbox.test', BOTH, SECURE],
  ['http://netbox.test', BOTH, PLAIN],
  ['localhost:8000', BOTH, PLAIN],
  ['https://netbox.test', { HTTP_PROXY: PLAIN }, false],
  ['http://netbox.test', { HTTPS_PROXY: SECURE }, false],
  ['https://netbox.test', { HTTPS_PROXY: PLAIN, https_proxy: 'secure.test:3128' }, SECURE],
  ['https://netbox.test', { HTTPS_PROXY: SECURE, https_proxy: ' ' }, SECURE],
  ['https://netbox.test', { ...BOTH, no_proxy: 'netbox.test' }, false],
  ['https://netbox.test', { HTTPS_PROXY: 'socks5://unused.test', NO_PROXY: '*' }, false],
])('%s under %j goes by %s', (url, env, proxy) => {
  expect(proxyFor(url, env)).toBe(proxy);
});

test.each([
  ['netbox.corp.test', 'localhost, CORP.test', true],
  ['netbox.corp.test', '.corp.test', true],
  ['netbox.corp.test', '*.corp.test', true],
  ['corp.test.', 'a.test corp.test', true],
  ['netbox.corp.test', 'localhost,*', true],
  ['netbox.corp.test', 'corp.test:443', true],
  ['netbox.corp.test', 'https://netbox.corp.test/', true],
  ['netbox.corp.test', 'http://netbox.corp.test', false],
  ['netbox.corp.test:8443', 'corp.test:443', false],
  ['netbox.mycorp.test', 'corp.test', false],
  ['netbox.corp.test', ',.,', false],
  ['192.0.2.7', '192.0.2.7', true],
  ['192.0.2.7:8443', '192.0.2.7:8443', true],
  ['192.0.2.7', '192.0.2.0/24', true],
  ['192.0.2.7', '192.0.2.128/25,2.7,::/0', false],
  ['[2001:db8::1]', '2001:DB8:0::1', true],
  ['[2001:db8::1]:8443', '[2001:db8::1]:8443', true],
  ['[2001:db8::1]', '2001:db8::/32', true],
  ['[2001:db8::1]', '2001:db8::2', false],
])('%s is exempted by NO_PROXY=%s: %s', (host, NO_PROXY, isExempt) => {
  expect(proxyFor(`https://${host}`, { ...BOTH, NO_PROXY })).toBe(isExempt ? false : SECURE);
});

test('a proxy that cannot be used is refused by the name of its variable, without its password', () => {
  const choose = () => proxyFor('https://netbox.test', { https_proxy: 'socks5://bob:hunter2@proxy.test' });
  expect(choose).toThrow('HTTPS_PROXY must be like');
  expect(choose).not.toThrow('hunter2');
});

test('an object of another form is refused, and does not go direct', () => {
  expect(() => settingsOf({ url: 'netbox.test', proxy: { host: 'proxy.test' } }, {})).toThrow('proxy must be like');
});
