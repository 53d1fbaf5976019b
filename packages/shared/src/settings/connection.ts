import { readFileSync } from 'node:fs';
import { type ClientOptions, NetBoxError } from 'netbox-ts/core/public';
import type { Values } from './read.js';
import { seconds, text, yesOrNo } from './values.js';

/** How every command reaches NetBox, apart from its address and token. */
export const CONNECTION = {
  verifyTls: { names: ['NETBOX_VERIFY_SSL', '--verify-ssl'], kind: yesOrNo },
  caBundle: { names: ['NETBOX_CA_BUNDLE', '--ca-bundle'], kind: text },
  timeoutSeconds: { names: ['NETBOX_TIMEOUT', '--timeout'], kind: seconds(0.001) },
};

export type Connection = Pick<ClientOptions, 'verifyTls' | 'ca' | 'timeout'>;

/** The client's options for these settings. */
export function connectionOf({ verifyTls, caBundle, timeoutSeconds }: Values<typeof CONNECTION>): Connection {
  return {
    verifyTls,
    ca: caBundle && naming('NETBOX_CA_BUNDLE', () => readCertificates(caBundle)),
    timeout: timeoutSeconds && Math.ceil(timeoutSeconds * 1000),
  };
}

function readCertificates(path: string): string {
  const pem = readFileSync(path, 'utf8');
  if (pem.includes('-----BEGIN CERTIFICATE-----')) return pem;
  throw new Error(`${path} holds no certificate in PEM form.`);
}

/** Runs a check, and puts the variable's name before its failure. */
export function naming<T>(variable: string, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw new NetBoxError('invalid_config', `${variable}: ${(error as Error).message}`);
  }
}
