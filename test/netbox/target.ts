import { readFileSync, statSync } from 'node:fs';
import { parse } from 'dotenv';
import { rootUrl, type Server } from './api.js';

type Variables = Record<string, string | undefined>;

const OWN_SERVERS = ['NETBOX_URL', 'NAUTOBOT_URL', 'NAUTOBOT_BASE_URL'];

/** The variables of `.env` in the working directory, which may also be absent, or a virtual environment. */
export function readDotenv(): Variables {
  return statSync('.env', { throwIfNoEntry: false })?.isFile() ? parse(readFileSync('.env')) : {};
}

/**
 * The disposable server that the environment names for tests, if any. Tests write to it, so it may not
 * be one that the client's own settings name, in the environment or in `.env`.
 */
export function chosenServer(environment: Variables, dotenv: Variables, prefix = 'NETBOX_TEST'): Server | undefined {
  const url = environment[`${prefix}_URL`]?.trim();
  const token = environment[`${prefix}_TOKEN`]?.trim();
  if (!url && !token) return undefined;
  if (!url || !token) throw new Error(`Set both ${prefix}_URL and ${prefix}_TOKEN, or neither.`);
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new Error(`${prefix}_URL must be a URL that starts with http:// or https://.`);
  }
  for (const name of OWN_SERVERS) {
    if ([environment[name], dotenv[name]].some((own) => own && addressOf(own) === addressOf(url))) {
      throw new Error(
        `${prefix}_URL names the same server as ${name}, and this run writes. Name a disposable server, or unset ${name}.`,
      );
    }
  }
  return { url: rootUrl(url), token };
}

/** Host and port, leaving out the scheme and path: under either, it may well be the same server. */
function addressOf(typed: string): string | undefined {
  const text = typed.includes('://') ? typed.trim() : `http://${typed.trim()}`;
  if (!URL.canParse(text)) return undefined;
  const { hostname, port } = new URL(text);
  const host = hostname.replace(/\.$/, '').replace(/^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/, 'loopback');
  return `${host}:${port.replace(/^(80|443)$/, '')}`;
}
