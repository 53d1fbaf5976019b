import { advice, remedy } from '@netbox-ts/catalog';
import { NetBoxError } from '../base/netbox-error.js';
import { isRecord } from '../base/records.js';
import { baseUrlOf } from './base-url.js';
import { anonymous, type Credentials, credentialsOf } from './credentials.js';
import { type HttpProxy, proxyOf } from './proxy.js';
import { type Environment, proxyFromVariables } from './proxy-variables.js';
import type { TransportOptions } from './types.js';

/** The options after checking, with their defaults. */
export type Settings = ReturnType<typeof settingsOf>;

/** A timer set for longer fires at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

const RESERVED_HEADERS: readonly (readonly [RegExp, string])[] = [
  [/^authorization$/i, 'Use the token option.'],
  [/^x-netbox-branch$/i, 'Use the branch option, which checks that the server would heed it.'],
  [/^x-(http-)?method(-override)?$/i, 'This client only reads.'],
  [
    /^(accept|content-type|content-length|transfer-encoding|host|connection|keep-alive|upgrade|expect)$/i,
    'The client sets it.',
  ],
];

export function settingsOf(options: TransportOptions, env: Environment) {
  const url = options.url ?? (env.NETBOX_URL?.trim() || undefined);
  if (url === undefined) {
    const fix = advice`${remedy('pass', 'url', 'Pass url, or set', 'Set')} NETBOX_URL.`;
    throw new NetBoxError('invalid_config', 'No NetBox address was given.', { fix });
  }
  const baseUrl = baseUrlOf(url, options.url == null ? 'NETBOX_URL' : 'url');
  const { ca, cert, key, verifyTls = true, branch, fetch } = options;
  if (ca !== undefined && !String(ca).includes('-----BEGIN CERTIFICATE-----')) {
    throw invalid("ca must be PEM text, not a path: pass readFileSync(path, 'utf8').");
  }
  if (cert !== undefined || key !== undefined) checkClientCertificate(String(cert), String(key));
  if (typeof verifyTls !== 'boolean') throw invalid('verifyTls must be true or false.');
  if (branch !== undefined && !(typeof branch === 'string' && /^\w+$/.test(branch))) {
    throw invalid("branch must be the branch's schema id, such as td5smq0f, not its name.");
  }
  if (fetch !== undefined && typeof fetch !== 'function') throw invalid('fetch must be a function.');
  return {
    baseUrl,
    credentials:
      options.token === undefined ? environmentCredentials(baseUrl, env) : credentialsOf(options.token, 'token'),
    timeout: wholeNumber('timeout', options.timeout ?? 60_000, 1, LONGEST_TIMER),
    schemaTimeout: wholeNumber('schemaTimeout', options.schemaTimeout ?? options.timeout ?? 180_000, 1, LONGEST_TIMER),
    retries: wholeNumber('retries', options.retries ?? 2, 0, 100),
    concurrency: wholeNumber('concurrency', options.concurrency ?? 4, 1),
    maxResponseBytes: wholeNumber('maxResponseBytes', options.maxResponseBytes ?? 128 * 2 ** 20, 1),
    maxUrlBytes: wholeNumber('maxUrlBytes', options.maxUrlBytes ?? 4094, 256),
    headers: headersOf(options.headers ?? {}),
    proxy: chosenProxy(options, baseUrl, env),
    ca,
    cert,
    key,
    verifyTls,
    branch,
    fetch,
  };
}

/** `false` is direct, and nothing leaves the way to the runtime. */
function chosenProxy({ proxy }: TransportOptions, baseUrl: string, env: Environment): HttpProxy | false | undefined {
  if (proxy == null) return env.NETBOX_PROXY?.trim() ? proxyOf(env.NETBOX_PROXY, 'NETBOX_PROXY') : undefined;
  if (typeof proxy === 'object' && isRecord(proxy.env)) return proxyFromVariables(new URL(baseUrl), proxy.env);
  return proxy === false ? false : proxyOf(proxy, 'proxy');
}

function checkClientCertificate(cert: string, key: string): void {
  if (!cert.includes('-----BEGIN CERTIFICATE-----') || !/-----BEGIN [A-Z ]*PRIVATE KEY-----/.test(key)) {
    throw invalid("A client certificate needs both cert and key, as PEM text: pass readFileSync(path, 'utf8').");
  }
  if (/BEGIN ENCRYPTED|Proc-Type: 4,ENCRYPTED/.test(key)) {
    throw invalid("The client certificate's key has a passphrase. Give it without one, as `openssl pkey` writes it.");
  }
}

/** NETBOX_TOKEN belongs to the NetBox in NETBOX_URL, and goes to no other. */
function environmentCredentials(baseUrl: string, { NETBOX_URL, NETBOX_TOKEN }: Environment): Credentials {
  if (!NETBOX_TOKEN?.trim()) return anonymous('No token was given.', ', or set NETBOX_TOKEN');
  if (NETBOX_URL?.trim() && new URL(baseUrlOf(NETBOX_URL, 'NETBOX_URL')).origin !== new URL(baseUrl).origin) {
    return anonymous('NETBOX_TOKEN was not sent, because url names another server than NETBOX_URL.');
  }
  return credentialsOf(NETBOX_TOKEN, 'NETBOX_TOKEN');
}

function headersOf(given: Record<string, string>): Record<string, string> {
  if (Object.prototype.toString.call(given) !== '[object Object]') {
    throw invalid('headers must be a plain object of names and values.');
  }
  const headers: Record<string, string> = {};
  for (const [name, value] of Object.entries(given)) {
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) throw invalid('headers holds a name that HTTP does not allow.');
    const reserved = RESERVED_HEADERS.find(([pattern]) => pattern.test(name));
    if (reserved) throw invalid(`headers must not set ${name}. ${reserved[1]}`);
    if (typeof value !== 'string' || /[^\t -~]/.test(value.trim())) {
      throw invalid(`The header ${name} must be one line of ASCII text.`);
    }
    headers[name.toLowerCase()] = value.trim();
  }
  return headers;
}

function wholeNumber(name: string, value: number, least: number, most?: number): number {
  if (Number.isInteger(value) && value >= least && value <= (most ?? value)) return value;
  throw invalid(`${name} must be a whole number ${most ? `from ${least} to ${most}` : `of at least ${least}`}.`);
}

function invalid(message: string): NetBoxError {
  return new NetBoxError('invalid_config', message);
}
