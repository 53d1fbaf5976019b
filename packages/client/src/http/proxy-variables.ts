import { networkOf, parseAddress } from '../base/addresses.js';
import { type HttpProxy, proxyOf } from './proxy.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** The proxy that `HTTPS_PROXY` or `HTTP_PROXY` names for an address, unless `NO_PROXY` exempts it. */
export function proxyFromVariables(url: URL, env: Environment): HttpProxy | false {
  const name = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const written = variable(env, name);
  const exemptions = variable(env, 'NO_PROXY')
    .toLowerCase()
    .split(/[\s,]+/);
  return written === '' || exemptions.some((entry) => exempts(entry, url)) ? false : proxyOf(written, name);
}

/** Whether a runtime that reads these variables might choose a proxy. */
export function namesProxy(env: Environment): boolean {
  return ['HTTPS_PROXY', 'HTTP_PROXY', 'ALL_PROXY'].some((name) => variable(env, name) !== '');
}

/** Lower case wins, as in curl and Python. */
function variable(env: Environment, name: string): string {
  return env[name.toLowerCase()]?.trim() || env[name]?.trim() || '';
}

/** An entry is `*`, a domain with all below it, an address or a network. A scheme or a port narrows it. */
function exempts(entry: string, url: URL): boolean {
  if (entry === '*') return true;
  const [, scheme, rest = ''] = /^(?:(\w+:)\/\/)?(.*?)\/?$/.exec(entry) ?? [];
  // A bare IPv6 address ends in what looks like a port.
  const [, host = rest, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(rest) ?? [];
  if (scheme && scheme !== url.protocol) return false;
  if (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  const [network, address] = [host, url.hostname].map((text) => parseAddress(text.replace(/[[\]]/g, '')));
  if (address) {
    if (network?.family !== address.family) return false;
    return networkOf({ ...address, length: network.length }).value === networkOf(network).value;
  }
  const domain = host.replace(/^\*?\.|\.$/g, '');
  return domain !== '' && `.${url.hostname.replace(/\.$/, '')}`.endsWith(`.${domain}`);
}
