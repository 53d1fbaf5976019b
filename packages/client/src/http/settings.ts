import { advice, remedy } from '@netbox-ts/catalog';
import { NetBoxError } from '../base/netbox-error.js';
import { isRecord } from '../base/records.js';
import { baseUrlOf } from './base-url.js';
import { anonymous, type Credentials, credentialsOf } from './credentials.js';
import { type HttpProxy, proxyOf } from './proxy.js';
import { type Environment, proxyFromVariables } from './proxy-variables.js';
import type { TransportOptions, Wire } from './types.js';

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

/** The wire of a client that names no other. */
export const DEFAULT_WIRE: Wire = { name: 'NetBox', graphqlPath: 'graphql/' };
export const NAUTOBOT_WIRE: Wire = { name: 'Nautobot', graphqlPath: 'api/graphql/', otherUrlName: 'NAUTOBOT_BASE_URL' };

export function settingsOf(options: TransportOptions, env: Environment, wire = DEFAULT_WIRE) {
  const prefix = wire.name.toUpperCase();
  const url = options.url ?? (env[`${prefix}_URL`]?.trim() || undefined);
  if (url === undefined) {
    const fix = advice`${remedy('pass', 'url', 'Pass url, or set', 'Set')} ${prefix}_URL.`;
    throw new NetBoxError('invalid_config', `No ${wire.name} address was given.`, { fix });
  }
  const baseUrl = baseUrlOf(url, options.url == null ? `${prefix}_URL` : 'url');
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
    wire,
    baseUrl,
    credentials:
      options.token === undefined
        ? environmentCredentials(baseUrl, env, wire)
        : credentialsOf(options.token, 'token', wire),
    timeout: wholeNumber('timeout', options.timeout ?? 60_000, 1, LONGEST_TIMER),
    schemaTimeout: wholeNumber('schemaTimeout', options.schemaTimeout ?? options.timeout ?? 180_000, 1, LONGEST_TIMER),
    retries: wholeNumber('retries', options.retries ?? 2, 0, 100),
    concurrency: wholeNumber('concurrency', options.concurrency ?? 4, 1),
    maxResponseBytes: wholeNumber('maxResponseBytes', options.maxResponseBytes ?? 128 * 2 ** 20, 1),
    maxUrlBytes: wholeNumber('maxUrlBytes', options.maxUrlBytes ?? 4094, 256),
    headers: headersOf(options.headers ?? {}),
    proxy: chosenProxy(options, baseUrl, env, `${prefix}_PROXY`),
    ca,
    cert,
    key,
    verifyTls,
    branch,
    fetch,
  };
}

/** `false` is direct, and nothing leaves the way to the runtime. */
function chosenProxy(
  { proxy }: TransportOptions,
  baseUrl: string,
  env: Environment,
  variable: string,
): HttpProxy | false | undefined {
  if (proxy == null) return env[variable]?.trim() ? proxyOf(env[variable], variable) : undefined;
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

/** NETBOX_TOKEN belongs to the server in NETBOX_URL, and goes to no other. The same holds for each product. */
function environmentCredentials(baseUrl: string, env: Environment, wire: Wire): Credentials {
  const [usualName, tokenName] = [`${wire.name.toUpperCase()}_URL`, `${wire.name.toUpperCase()}_TOKEN`];
  const urlName = env[usualName]?.trim() ? usualName : (wire.otherUrlName ?? usualName);
  const [url, token] = [env[urlName]?.trim(), env[tokenName]?.trim()];
  if (!token) return anonymous('No token was given.', `, or set ${tokenName}`);
  const own = url && baseUrlOf(url, urlName);
  if (own && new URL(own).origin !== new URL(baseUrl).origin) {
    return anonymous(`${tokenName} was not sent, because url names another server than ${urlName}.`);
  }
  return { ...credentialsOf(token, tokenName, wire), awaitsProduct: own !== baseUrl };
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
