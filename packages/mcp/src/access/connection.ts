import { readFileSync } from 'node:fs';
import { checkOptions, NetBoxError } from 'netbox-ts/live';
import { messageOf } from '../log.js';
import type { Settings } from '../settings/settings.js';

/** The client's options for reaching NetBox, less the token. */
export interface Connection {
  readonly url: string;
  readonly verifyTls: boolean;
  readonly ca: string | undefined;
  readonly timeout: number;
  readonly concurrency: number;
}

/** Checks the address, the token and the certificates by the client's rules, without asking NetBox. */
export function connectionOf(settings: Settings): Connection {
  const { url, token, caBundle, verifyTls } = settings;
  // With a token of its own, the check does not turn to the one in the environment.
  naming('NETBOX_URL', () => checkOptions({ url, token: 'unused' }));
  if (token !== undefined) naming('NETBOX_TOKEN', () => checkOptions({ url, token }));
  return {
    url,
    verifyTls,
    ca: caBundle === undefined ? undefined : naming('NETBOX_CA_BUNDLE', () => readCertificates(caBundle)),
    timeout: Math.ceil(settings.timeoutSeconds * 1000),
    concurrency: settings.maxConcurrentRequestsPerUser,
  };
}

function readCertificates(path: string): string {
  const pem = readFileSync(path, 'utf8');
  if (!pem.includes('-----BEGIN CERTIFICATE-----')) throw new Error(`${path} holds no certificate in PEM form.`);
  return pem;
}

function naming<T>(variable: string, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw new NetBoxError('invalid_config', `${variable}: ${messageOf(error)}`);
  }
}
