import { nearest } from '@netbox-ts/client/base/nearest';
import { parseSettings } from '@netbox-ts/shared/settings/read';
import { NetBoxError, PRODUCT } from 'netbox-ts/live';
import { type McpOptions, SETTINGS } from './table.js';

const SHORTEST_GUARD = 12;
/** A variable as shells, Windows and templates write it. */
const UNEXPANDED = /\$\{.*\}|\$\(.*\)|\{\{.*\}\}|^\$(env:)?[A-Za-z_]\w*$|^%\w+%$/;

type Table = typeof SETTINGS;
type Defaulted = { [Key in keyof Table]: 'default' extends keyof Table[Key] ? Key : never }[keyof Table];

/** The options after checking, with their defaults. */
export type Settings = McpOptions & { readonly [Key in Defaulted | 'url']: NonNullable<McpOptions[Key]> };

export function settingsOf(options: McpOptions): Settings {
  const given = new Map<string, unknown>(Object.entries(options));
  const keys = Object.keys(SETTINGS);
  const unknown = [...given.keys()].find((key) => !keys.includes(key));
  if (unknown) throw invalid(`There is no option ${unknown}. Did you mean ${nearest(unknown, keys, 1)}?`);
  const parsed = parseSettings(SETTINGS, (name, setting) => [name, given.get(name) ?? setting.default]);
  if (parsed.url === undefined) throw invalid('NETBOX_URL is not set. Give it like https://netbox.example.com.');
  const settings = parsed as Settings;
  checkAccess(settings);
  if (settings.codeMode && process.versions.bun) {
    throw invalid('MCP_CODE_MODE needs Node.js, because Bun cannot end a script that loops. Use node, or turn it off.');
  }
  return settings;
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

function checkAccess({ transport, token, authToken, host, allowedHosts }: Settings): void {
  if (transport === 'stdio') {
    if (token === undefined) throw invalid('NETBOX_TOKEN is not set, and the stdio transport needs it.');
    return;
  }
  if (token === undefined && authToken !== undefined) {
    throw invalid(
      `MCP_AUTH_TOKEN guards a shared NETBOX_TOKEN, which is not set. Set both, or neither: then each caller sends their own ${PRODUCT.name} token.`,
    );
  }
  if (authToken !== undefined) checkGuardToken(authToken);
  const exposed = [host, ...allowedHosts].find((name) => !isLoopback(name));
  if (token !== undefined && authToken === undefined && exposed !== undefined) {
    throw invalid(
      `NETBOX_TOKEN would be open to anyone who reaches ${exposed}. Set MCP_AUTH_TOKEN, or unset NETBOX_TOKEN so that each caller sends their own.`,
    );
  }
}

/** Either mistake would start a server that anyone can get into, and nothing else would show it. */
function checkGuardToken(token: string): void {
  const make = 'Make one with: openssl rand -hex 32';
  if (UNEXPANDED.test(token)) {
    throw invalid(
      `MCP_AUTH_TOKEN looks like a variable that was not expanded. A .env file takes values literally: write the token itself. ${make}`,
    );
  }
  if (token.length < SHORTEST_GUARD) {
    throw invalid(
      `MCP_AUTH_TOKEN has fewer than ${SHORTEST_GUARD} characters. In a .env file a # starts a comment, and in a shell a $ starts a variable: put the value in single quotes. ${make}`,
    );
  }
}

function invalid(message: string): NetBoxError {
  return new NetBoxError('invalid_config', message);
}
