import { NetBoxError } from 'netbox-ts/core/public';
import type { z } from 'zod';

export interface Setting<Value> {
  /** Its variables and its flag. The first that is set wins. */
  readonly names: readonly string[];
  readonly kind: z.ZodType<Value>;
  readonly default?: Value;
}

export type Table = Readonly<Record<string, Setting<unknown>>>;
export type Values<T extends Table> = { [Key in keyof T]?: z.output<T[Key]['kind']> | undefined };

/** One value, under the name that its writer used. */
type Written = readonly [name: string, value: unknown];

/** Reads settings from sets of flags or variables; an earlier set wins. Names may be in any case, and a blank is unset. */
export function readSettings<T extends Table>(table: T, sources: readonly object[]): Values<T> {
  const layers = sources.map((source) => Object.entries(source).filter(([, value]) => String(value ?? '').trim()));
  const spellingOf = (wanted: string, layer: Written[]): Written | undefined =>
    layer.find(([name]) => name === wanted) ?? layer.find(([name]) => name.toUpperCase() === wanted.toUpperCase());
  return parseSettings(table, (_key, { names }) =>
    layers.flatMap((layer) => names.map((name) => spellingOf(name, layer))).find(Boolean),
  );
}

/** Checks the value that `find` gives for each setting. Fails with `invalid_config`, naming every bad one. */
export function parseSettings<T extends Table>(
  table: T,
  find: (key: string, setting: Setting<unknown>) => Written | undefined,
): Values<T> {
  const values: Record<string, unknown> = {};
  const problems: string[] = [];
  for (const [key, setting] of Object.entries(table)) {
    const [name, value] = find(key, setting) ?? [];
    if (value === undefined) continue;
    const parsed = setting.kind.safeParse(value);
    if (parsed.success) values[key] = parsed.data;
    // The value is not repeated: it may be a token, even in the wrong place.
    else problems.push(`${name} must be ${parsed.error.issues[0]?.message}.`);
  }
  if (problems.length > 0) throw new NetBoxError('invalid_config', problems.join('\n'));
  return values as Values<T>;
}
