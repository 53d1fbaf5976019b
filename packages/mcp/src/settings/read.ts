import { NetBoxError } from 'netbox-ts/live';
import type { McpOptions } from './options.js';
import { SETTINGS, type Setting } from './table.js';

/** One value, under the name that its writer used. */
export interface Written {
  readonly name: string;
  readonly value: unknown;
}

/**
 * Reads options from sets of variables, such as `process.env`; an earlier set wins. Names may be in any case, and a
 * blank value counts as unset. Fails with `invalid_config`, naming every bad variable.
 */
export function readMcpOptions(...sources: Readonly<Record<string, unknown>>[]): McpOptions {
  const layers = sources.map((source) =>
    Object.entries(source)
      .filter(([, value]) => String(value ?? '').trim() !== '')
      .map(([name, value]) => ({ name, value })),
  );
  return parseSettings((_key, { names }) =>
    layers.flatMap((layer) => names.flatMap((name) => spellingsOf(name, layer))).at(0),
  );
}

export function parseSettings(find: (key: string, setting: Setting<unknown>) => Written | undefined): McpOptions {
  const options: Record<string, unknown> = {};
  const problems: string[] = [];
  for (const [key, setting] of Object.entries<Setting<unknown>>(SETTINGS)) {
    const written = find(key, setting);
    if (written === undefined) continue;
    const parsed = setting.kind.safeParse(written.value);
    if (parsed.success) options[key] = parsed.data;
    // The value is not repeated: it may be a token, even in the wrong place.
    else problems.push(`${written.name} must be ${parsed.error.issues[0]?.message}.`);
  }
  if (problems.length > 0) throw new NetBoxError('invalid_config', problems.join('\n'));
  return options;
}

function spellingsOf(wanted: string, layer: readonly Written[]): Written[] {
  return [
    ...layer.filter(({ name }) => name === wanted),
    ...layer.filter(({ name }) => name.toUpperCase() === wanted.toUpperCase()),
  ];
}
