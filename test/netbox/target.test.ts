import { describe, expect, test } from 'vitest';
import { chosenServer } from './target.js';

const named = (url) => ({ NETBOX_TEST_URL: url, NETBOX_TEST_TOKEN: 'abc' });

describe('chosenServer', () => {
  test('never falls back on NETBOX_URL', () => {
    const own = { NETBOX_URL: 'https://netbox.example.com', NETBOX_TOKEN: 'abc' };
    expect(chosenServer(own, own)).toBeUndefined();
  });

  test('gives the root of the URL', () => {
    expect(chosenServer(named(' http://127.0.0.1:8000/sub/api/ '), {})).toEqual({
      url: 'http://127.0.0.1:8000/sub',
      token: 'abc',
    });
  });

  test.each([
    [{ NETBOX_TEST_URL: 'http://127.0.0.1:8000' }, /Set both/],
    [{ NETBOX_TEST_TOKEN: 'abc' }, /Set both/],
    [named('localhost:8000'), /must be a URL/],
  ])('refuses %j', (environment, message) => {
    expect(() => chosenServer(environment, {})).toThrow(message);
  });

  test.each([
    ['https://netbox.example.com', 'https://NetBox.example.com/api/'],
    ['http://netbox.example.com', 'https://netbox.example.com:443'],
    ['https://netbox.example.com', 'netbox.example.com.'],
    ['http://127.0.0.1:8000', 'http://localhost:8000/'],
    ['http://[::1]:8000', 'localhost:8000'],
  ])('refuses %s when NETBOX_URL is %s, in the environment or in .env', (url, own) => {
    expect(() => chosenServer({ ...named(url), NETBOX_URL: own }, {})).toThrow(/same server as NETBOX_URL/);
    expect(() => chosenServer(named(url), { NETBOX_URL: own })).toThrow(/same server as NETBOX_URL/);
  });

  test.each(['NAUTOBOT_URL', 'NAUTOBOT_BASE_URL'])('refuses the server that %s names', (name) => {
    const chosen = { NAUTOBOT_TEST_URL: 'http://127.0.0.1:8000', NAUTOBOT_TEST_TOKEN: 'abc' };
    expect(() => chosenServer(chosen, { [name]: 'localhost:8000' }, 'NAUTOBOT_TEST')).toThrow(`same server as ${name}`);
  });

  test('accepts another port of the same host', () => {
    expect(chosenServer(named('http://localhost:8001'), { NETBOX_URL: 'http://localhost:8000' })?.url).toBe(
      'http://localhost:8001',
    );
  });

  test('reads and names the variables of another prefix', () => {
    expect(chosenServer(named('http://localhost:8001'), {}, 'NETBOX_BENCH')).toBeUndefined();
    expect(() => chosenServer({ NETBOX_BENCH_TOKEN: 'abc' }, {}, 'NETBOX_BENCH')).toThrow(/NETBOX_BENCH_URL/);
  });
});
