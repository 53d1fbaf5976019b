import { nearest } from '@netbox-ts/client/base/nearest';
import { variableOf, variablesOf } from '@netbox-ts/shared/settings/product';
import { parseSettings } from '@netbox-ts/shared/settings/read';
import { NetBoxError } from 'netbox-ts/live';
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
  const { product } = parsed;
  if (parsed.url === undefined) {
    const [usual, other] = variablesOf('URL');
    if (product)
      throw invalid(`${variableOf(product, 'URL')} is not set. Give it like https://${product}.example.com.`);
    throw invalid(`${usual} is not set, nor is ${other}. Give one, like https://netbox.example.com.`);
  }
  const settings = { ...parsed, ...(product && options.name === undefined && { name: product }) } as Settings;
  checkAccess(settings);
  if (settings.codeMode && process.versions.bun) {
    throw invalid('MCP_CODE_MODE needs Node.js, because Bun cannot end a script that loops. Use node, or turn it off.');
  }
  return settings;
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

function checkAccess({ product, transport, token, authToken, host, allowedHosts }: Settings): void {
  const variable = variableOf(product, 'TOKEN');
  if (transport === 'stdio') {
    if (token === undefined) throw invalid(`${variable} is not set, and the stdio transport needs it.`);
    return;
  }
  if (token === undefined && authToken !== undefined) {
    throw invalid(
      `MCP_AUTH_TOKEN guards a shared ${variable}, which is not set. Set both, or neither: then each caller sends their own API token.`,
    );
  }
  if (authToken !== undefined) checkGuardToken(authToken);
  const exposed = [host, ...allowedHosts].find((name) => !isLoopback(name));
  if (token !== undefined && authToken === undefined && exposed !== undefined) {
    throw invalid(
      `${variable} would be open to anyone who reaches ${exposed}. Set MCP_AUTH_TOKEN, or unset ${variable} so that each caller sends their own.`,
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
