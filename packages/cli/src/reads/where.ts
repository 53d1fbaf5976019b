import { type LiveClient, NetBoxError } from 'netbox-ts/live';
import { needsKind, type parseWhere, testOf, type Written } from '../arguments/where.js';
import type { Row } from '../output/format.js';

/** The conditions for some `--where` flags. Tests share one `WHERE`, and so one read, unless they have the same path. */
export async function whereConditions(
  netbox: LiveClient,
  type: string,
  flags: readonly ReturnType<typeof parseWhere>[],
  signal: AbortSignal,
): Promise<Row[]> {
  async function isUntyped({ path }: Written): Promise<boolean> {
    const found = await netbox.columns(type, [path], { signal }).catch((error: unknown) => {
      // The check of the read says best what is wrong with a path.
      if (!(error instanceof NetBoxError && error.code === 'refused')) throw error;
    });
    return ['json', 'list', 'object'].includes(found?.columns[0]?.kind ?? '');
  }

  const wheres: Map<string, unknown>[] = [];
  for (const flag of flags) {
    if ('json' in flag) continue;
    const free = wheres.find((where) => !where.has(flag.path)) ?? new Map<string, unknown>();
    if (free.size === 0) wheres.push(free);
    free.set(flag.path, testOf(flag, needsKind(flag) && (await isUntyped(flag))));
  }
  const fromJson = flags.flatMap((flag) => ('json' in flag ? flag.json : []));
  return [...wheres.map((where) => Object.fromEntries(where)), ...fromJson].map((WHERE) => ({ WHERE }));
}
