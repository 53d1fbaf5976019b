import { writeFileSync } from 'node:fs';
import { type RequestListener, request } from 'node:http';
import { join } from 'node:path';
import { createCA, createCert } from 'mkcert';
import { startStub } from '../cli/stub-netbox.js';
import { startForwardProxy } from '../network/forward-proxy.js';
import { closedAfterTest } from '../network/harness.js';
import { serve } from '../network/loopback.js';

const subject = { countryCode: 'XX', state: 'Test', locality: 'Test', validity: 2 };
const authority = await createCA({ organization: 'Company CA', ...subject });
const ofServer = await createCert({ ca: authority, domains: ['127.0.0.1'], validity: 1 });

export const ca = authority.cert;
export const otherCa = (await createCA({ organization: 'Other CA', ...subject })).cert;
export const ofClient = await createCert({ ca: authority, domains: ['client.invalid'], validity: 1 });

const TLS = {
  plain: undefined,
  tls: ofServer,
  // In TLS 1.3, Node's own server closes the connection without saying why.
  mutual: { ...ofServer, ca, requestCert: true, maxVersion: 'TLSv1.2' },
  misnamed: ofClient,
} as const;

/** A reverse proxy that takes `prefix` off each path. */
export function forwardTo(upstream: string, prefix = ''): RequestListener {
  return (incoming, outgoing) => {
    const onward = request(`${upstream}${incoming.url.slice(prefix.length)}`, { agent: false }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward).on('error', () => outgoing.destroy());
  };
}

/** A NetBox with one site, and a proxy that wants a login. Both last for one test. */
export async function startCompany(ofNetBox: keyof typeof TLS, ofProxy: keyof typeof TLS = 'plain') {
  const stub = closedAfterTest(await startStub([{ id: 1, name: 'Oslo' }]));
  const { url } = closedAfterTest(await serve(forwardTo(stub.url), TLS[ofNetBox]));
  const { url: bareProxy, seen } = closedAfterTest(await startForwardProxy('bob:pa/ss', TLS[ofProxy]));
  return { url, asked: stub.asked, seen, bareProxy, proxy: bareProxy.replace('//', '//bob:pa%2Fss@') };
}

export function pemFile(folder: string, pem: string): string {
  const path = join(folder, 'ca.pem');
  writeFileSync(path, pem);
  return path;
}
