import { type Certificate, createCA, createCert } from 'mkcert';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { createTransport } from '../../packages/client/src/http/transport.js';
import { closedAfterTest, failureOf, TOKEN } from './harness.js';
import { echo, serve } from './loopback.js';

let authority: Certificate;
let otherAuthority: Certificate;
let certificate: Certificate;

beforeAll(async () => {
  const subject = { countryCode: 'XX', state: 'Test', locality: 'Test', validity: 2 };
  authority = await createCA({ organization: 'Private CA', ...subject });
  otherAuthority = await createCA({ organization: 'Other CA', ...subject });
  certificate = await createCert({ ca: authority, domains: ['127.0.0.1'], validity: 1 });
});

async function secured(options, tls = certificate) {
  const received = [];
  const listener = (request, response) => {
    received.push(request);
    echo(request, response);
  };
  const { url } = closedAfterTest(await serve(listener, tls));
  const transport = createTransport({ url, token: TOKEN, ...options });
  onTestFinished(transport.close);
  return { url, transport, received };
}

test('a private authority is not trusted by default, and the token is not sent', async () => {
  const { transport, received } = await secured({});
  const error = await failureOf(transport.get('status'));
  expect(error).toMatchObject({ code: 'tls', message: expect.stringContaining('pass its certificate as ca') });
  expect(error.message).not.toContain('tried');
  expect(received).toEqual([]);
});

test('ca trusts each authority of a bundle, for that client and its withToken alone', async () => {
  const { url, transport } = await secured({ ca: `${otherAuthority.cert}\n${authority.cert}` });
  expect(await transport.get('status')).toMatchObject({ url: '/api/status/' });
  expect(await transport.withToken('other').postGraphql({ query: '{a}' })).toMatchObject({ url: '/graphql/' });
  expect((await failureOf(createTransport({ url, token: TOKEN }).get('status'))).code).toBe('tls');
});

test('another authority does not do', async () => {
  const { transport } = await secured({ ca: otherAuthority.cert });
  expect((await failureOf(transport.get('status'))).code).toBe('tls');
});

test("the host's name is still checked", async () => {
  const misnamed = await createCert({ ca: authority, domains: ['netbox.invalid'], validity: 1 });
  const { transport } = await secured({ ca: authority.cert }, misnamed);
  const error = await failureOf(transport.get('status'));
  expect(error).toMatchObject({ code: 'tls', message: expect.stringContaining('ALTNAME') });
});

test('verifyTls: false accepts any certificate, for that client alone', async () => {
  const { url, transport } = await secured({ verifyTls: false });
  expect(await transport.get('status')).toMatchObject({ url: '/api/status/' });
  expect((await failureOf(createTransport({ url, token: TOKEN }).get('status'))).code).toBe('tls');
});

test('close ends the connections, and a later read opens new ones', async () => {
  const { transport, received } = await secured({ ca: authority.cert });
  await transport.get('status');
  await transport.close();
  await expect.poll(() => received[0].socket.destroyed, { timeout: 20_000 }).toBe(true);
  expect(await transport.get('status')).toMatchObject({ url: '/api/status/' });
});

test('https to a server that speaks plain HTTP is named', async () => {
  const { url } = closedAfterTest(await serve(echo));
  const error = await failureOf(
    createTransport({ url: url.replace('http://', 'https://'), token: TOKEN }).get('status'),
  );
  expect(error).toMatchObject({ code: 'tls', message: expect.stringContaining('begin the url with http://') });
});
