import { readFileSync } from 'node:fs';
import { type ClientOptions, NetBoxError } from 'netbox-ts/core/public';
import type { Values } from './read.js';
import { seconds, text, yesOrNo } from './values.js';

/** How every command reaches NetBox, apart from its address and token. */
export const CONNECTION = {
  verifyTls: { names: ['NETBOX_VERIFY_SSL', '--verify-ssl'], kind: yesOrNo },
  caBundle: { names: ['NETBOX_CA_BUNDLE', '--ca-bundle'], kind: text },
  clientCert: { names: ['NETBOX_CLIENT_CERT', '--client-cert'], kind: text },
  clientKey: { names: ['NETBOX_CLIENT_KEY', '--client-key'], kind: text },
  proxy: { names: ['NETBOX_PROXY', '--proxy'], kind: text },
  timeoutSeconds: { names: ['NETBOX_TIMEOUT', '--timeout'], kind: seconds(0.001) },
};

export type Connection = Pick<ClientOptions, 'verifyTls' | 'ca' | 'cert' | 'key' | 'proxy' | 'timeout'>;

/** The client's options for these settings. */
export function connectionOf(settings: Values<typeof CONNECTION>): Connection {
  const { verifyTls, caBundle, clientCert, clientKey = clientCert, proxy = false, timeoutSeconds } = settings;
  if (clientKey && !clientCert) throw new NetBoxError('invalid_config', 'NETBOX_CLIENT_KEY needs NETBOX_CLIENT_CERT.');
  return {
    verifyTls,
    ca: caBundle && naming('NETBOX_CA_BUNDLE', () => readPem(caBundle, 'certificate')),
    cert: clientCert && naming('NETBOX_CLIENT_CERT', () => readPem(clientCert, 'certificate')),
    key: clientKey && naming('NETBOX_CLIENT_KEY', () => readPem(clientKey, 'private key')),
    proxy,
    timeout: timeoutSeconds && Math.ceil(timeoutSeconds * 1000),
  };
}

function readPem(path: string, what: 'certificate' | 'private key'): string {
  // The error for a missing file repeats its path, which must not be a key.
  if (path.includes('-----')) throw new Error('Give the path of a file, not its text.');
  const pem = readFileSync(path, 'utf8');
  if (pem.includes(`${what.toUpperCase()}-----`)) return pem;
  throw new Error(`${path} holds no ${what} in PEM form.`);
}

/** Runs a check, and puts the variable's name before its failure. */
export function naming<T>(variable: string, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw new NetBoxError('invalid_config', `${variable}: ${(error as Error).message}`);
  }
}
