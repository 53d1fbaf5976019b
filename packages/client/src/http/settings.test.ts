import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { settingsOf } from './settings.js';

const url = 'https://netbox.example.com';
const V1 = '0123456789abcdef';
const refusal = (text) => expect.objectContaining({ code: 'invalid_config', message: expect.stringContaining(text) });

describe('the url', () => {
  test.each([
    [url, `${url}/`],
    [`${url}/`, `${url}/`],
    [`${url}/api`, `${url}/`],
    [`${url}/api/`, `${url}/`],
    [`${url}/graphql/`, `${url}/`],
    [`${url}//netbox/api//`, `${url}/netbox/`],
    [`${url}/api/netbox`, `${url}/api/netbox/`],
    [` ${url}\r\n`, `${url}/`],
    ['HTTPS://NetBox.example.com:443', `${url}/`],
    [new URL(`${url}/netbox`), `${url}/netbox/`],
    ['netbox.example.com', `${url}/`],
    ['netbox.example.com:8443/api', `${url}:8443/`],
    ['localhost.example.com', 'https://localhost.example.com/'],
    ['localhost:8000', 'http://localhost:8000/'],
    ['127.0.0.1:8000/api', 'http://127.0.0.1:8000/'],
    ['[::1]:8000', 'http://[::1]:8000/'],
  ])('%j is %s', (written, baseUrl) => {
    expect(settingsOf({ url: written }, {}).baseUrl).toBe(baseUrl);
  });

  test.each([
    ['', 'not a valid address'],
    ['/api', 'not a valid address'],
    ['./netbox', 'outside a browser'],
    [`"${url}"`, 'quotation mark'],
    ['ftp://netbox.example.com', 'https://'],
    ['https//netbox.example.com', 'mistyped scheme'],
    ['https:/netbox.example.com', 'mistyped scheme'],
    ['https://admin:hunter2@netbox.example.com', 'password'],
    [`${url}/?q=hunter2`, 'query'],
    [8000, 'string'],
  ])('%j is refused without being repeated', (written, cause) => {
    expect(() => settingsOf({ url: written }, {})).toThrow(refusal(cause));
    expect(() => settingsOf({ url: written }, {})).not.toThrow('hunter2');
  });

  test.each([
    ['/netbox', 'http://localhost:5173/netbox/'],
    ['/netbox/api/', 'http://localhost:5173/netbox/'],
    ['/', 'http://localhost:5173/'],
    ['/api', 'http://localhost:5173/'],
    ['./netbox', 'http://localhost:5173/app/netbox/'],
    ['..', 'http://localhost:5173/'],
    ['netbox.example.com', `${url}/`],
  ])('%j in a page is %s', (written, baseUrl) => {
    vi.stubGlobal('location', new URL('http://localhost:5173/app/racks?id=1#top'));
    onTestFinished(() => void vi.unstubAllGlobals());
    expect(settingsOf({ url: written }, {}).baseUrl).toBe(baseUrl);
  });

  test('is asked for by name', () => {
    expect(() => settingsOf({}, { NETBOX_URL: ' ' })).toThrow(refusal('set NETBOX_URL'));
    expect(() => settingsOf({}, { NETBOX_URL: 'a b' })).toThrow(refusal('NETBOX_URL holds a space'));
  });
});

describe('the token', () => {
  test.each([
    [V1, `Token ${V1}`],
    [`${V1}\r\n`, `Token ${V1}`],
    [`Token ${V1}`, `Token ${V1}`],
    [`bearer  ${V1}`, `Token ${V1}`],
    [`Authorization: Token ${V1}`, `Token ${V1}`],
    ['nbt_key.secret', 'Bearer nbt_key.secret'],
    ['Token nbt_key.secret\n', 'Bearer nbt_key.secret'],
  ])('%j is sent as %s', (token, header) => {
    expect(settingsOf({ url, token }, {}).credentials.authorization()).toBe(header);
  });

  test.each([
    ['', 'empty'],
    ['Token ', 'empty'],
    [`${V1}\nX-Other: 1`, 'space'],
    [`"${V1}"`, 'quotation mark'],
    [`${V1}…`, 'ASCII'],
    ['nbt_key', 'only the key'],
    [null, 'string'],
  ])('%j is refused without being repeated', (token, cause) => {
    expect(() => settingsOf({ url, token }, {})).toThrow(refusal(cause));
    expect(() => settingsOf({ url, token }, {})).not.toThrow(V1);
  });

  test('of the environment goes only to the NetBox of the environment', () => {
    const env = { NETBOX_URL: 'netbox.example.com', NETBOX_TOKEN: V1 };
    expect(settingsOf({}, env).credentials.authorization()).toBe(`Token ${V1}`);
    expect(settingsOf({ url: `${url}/api` }, env).credentials.authorization()).toBe(`Token ${V1}`);
    const { credentials } = settingsOf({ url: 'https://other.example.com' }, env);
    expect(credentials.authorization()).toBeUndefined();
    expect(String(credentials.advice)).toContain('NETBOX_TOKEN was not sent');
  });
});

test.each([
  [{ timeout: 0 }, 'timeout'],
  [{ timeout: 2 ** 31 }, 'timeout'],
  [{ timeout: '5000' }, 'timeout'],
  [{ retries: -1 }, 'retries'],
  [{ concurrency: 1.5 }, 'concurrency'],
  [{ maxResponseBytes: Number.NaN }, 'maxResponseBytes'],
  [{ ca: '/etc/ssl/ca.pem' }, 'not a path'],
  [{ verifyTls: 'false' }, 'verifyTls'],
  [{ branch: 'My branch' }, 'schema id'],
  [{ fetch: {} }, 'fetch'],
  [{ headers: new Headers() }, 'plain object'],
  [{ headers: { Authorization: 'x' } }, 'token option'],
  [{ headers: { 'X-NetBox-Branch': 'x' } }, 'branch option'],
  [{ headers: { 'X-HTTP-Method-Override': 'DELETE' } }, 'only reads'],
  [{ headers: { Connection: 'close' } }, 'The client sets it'],
  [{ headers: { 'X-A': 'a\r\nX-B: b' } }, 'one line'],
  [{ headers: { 'X A': 'a' } }, 'name'],
])('%j is refused', (options, cause) => {
  expect(() => settingsOf({ url, ...options }, {})).toThrow(refusal(cause));
});
