import { existsSync, readFileSync } from 'node:fs';
import tls from 'node:tls';
import { type ClientOptions, NetBoxError } from 'netbox-ts/core/public';
import type { ProductKey } from 'netbox-ts/live';
import { variableOf, variablesOf } from './product.js';
import type { Values } from './read.js';
import { seconds, text, yesOrNo } from './values.js';

/** The variables that say which server is asked, and with which token. */
export const ADDRESS = {
  url: [...variablesOf('URL'), 'NAUTOBOT_BASE_URL'],
  token: variablesOf('TOKEN'),
  route: variablesOf('ROUTE'),
};

/** How every command reaches the server, apart from its address and token. `NAUTOBOT_` can stand for each `NETBOX_`. */
export const CONNECTION = {
  verifyTls: { names: [...variablesOf('VERIFY_SSL'), '--verify-ssl'], kind: yesOrNo },
  /** The path of a PEM file with the certificate authorities to trust. `NETBOX_CA_BUNDLE`. */
  caBundle: { names: [...variablesOf('CA_BUNDLE'), '--ca-bundle'], kind: text },
  /** The path of a PEM file with a client certificate. `NETBOX_CLIENT_CERT`. */
  clientCert: { names: [...variablesOf('CLIENT_CERT'), '--client-cert'], kind: text },
  /** The path of a PEM file with its private key. `NETBOX_CLIENT_KEY`; default: the certificate's file. */
  clientKey: { names: [...variablesOf('CLIENT_KEY'), '--client-key'], kind: text },
  /** An HTTP proxy through which the API is reached. `NETBOX_PROXY`. */
  proxy: { names: [...variablesOf('PROXY'), '--proxy'], kind: text },
  // Names match in any case. These are in lower case because that spelling wins, as in curl and Python.
  /** Without `proxy`, the proxy for an `https://` address. `HTTPS_PROXY`. */
  httpsProxy: { names: ['https_proxy'], kind: text },
  /** Without `proxy`, the proxy for an `http://` address. `HTTP_PROXY`. */
  httpProxy: { names: ['http_proxy'], kind: text },
  /** The hosts and networks that are reached without those two, between commas. `NO_PROXY`. */
  noProxy: { names: ['no_proxy'], kind: text },
  /** Without `caBundle`, the path of a PEM file with authorities to trust beside the runtime's. `SSL_CERT_FILE`. */
  sslCertFile: { names: ['SSL_CERT_FILE'], kind: text },
  timeoutSeconds: { names: [...variablesOf('TIMEOUT'), '--timeout'], kind: seconds(0.001) },
};

export type Connection = Pick<ClientOptions, 'verifyTls' | 'ca' | 'cert' | 'key' | 'proxy' | 'timeout'>;

type Settings = Values<typeof CONNECTION> & { url?: string | undefined; product?: ProductKey | undefined };

/** The client's options for these settings. `url` is the address that will be asked, if any will. */
export function connectionOf(settings: Settings): Connection {
  const { verifyTls, caBundle, clientCert, clientKey = clientCert, timeoutSeconds } = settings;
  const variable = (name: string): string => variableOf(settings.product, name);
  if (clientKey && !clientCert)
    throw new NetBoxError('invalid_config', `${variable('CLIENT_KEY')} needs ${variable('CLIENT_CERT')}.`);
  return {
    verifyTls,
    ca: caBundle ? naming(variable('CA_BUNDLE'), () => readPem(caBundle, 'certificate')) : machineAuthorities(settings),
    cert: clientCert && naming(variable('CLIENT_CERT'), () => readPem(clientCert, 'certificate')),
    key: clientKey && naming(variable('CLIENT_KEY'), () => readPem(clientKey, 'private key')),
    proxy: proxyOf(settings),
    timeout: timeoutSeconds && Math.ceil(timeoutSeconds * 1000),
  };
}

function proxyOf({ proxy, httpsProxy, httpProxy, noProxy }: Settings): Connection['proxy'] {
  if (proxy) return proxy;
  if (!httpsProxy && !httpProxy) return false;
  return { env: { HTTPS_PROXY: httpsProxy, HTTP_PROXY: httpProxy, NO_PROXY: noProxy } };
}

/**
 * SSL_CERT_FILE is often set for other programs. So it adds to what the runtime trusts and takes nothing away, and it is
 * not read where no certificate will be checked.
 */
function machineAuthorities({ sslCertFile, verifyTls, url, proxy, httpProxy }: Settings): string | undefined {
  if (!sslCertFile || !url || verifyTls === false) return undefined;
  if (/^http:/i.test(url) && !/^https:/i.test(proxy ?? httpProxy ?? '')) return undefined;
  return [naming('SSL_CERT_FILE', () => readPem(sslCertFile, 'certificate')), ...runtimeAuthorities()].join('\n');
}

function runtimeAuthorities(): readonly string[] {
  const { getCACertificates, rootCertificates } = tls as typeof tls & { getCACertificates?(): string[] };
  if (getCACertificates) return getCACertificates();
  // Node 20 lists only its built-in ones.
  const extra = process.env.NODE_EXTRA_CA_CERTS;
  return extra && existsSync(extra) ? [...rootCertificates, readFileSync(extra, 'utf8')] : rootCertificates;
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
