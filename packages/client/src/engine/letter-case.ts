import { show } from '../base/show.js';
import type { Path } from '../query/paths/path.js';
import { queryOf } from '../query/query.js';
import type { Executor } from './backend.js';
import type { Group } from './groups.js';

/** Warns where two keys of the groups differ only in case, and the field's own filter takes them for one value. */
export async function caseWarnings(
  executor: Executor,
  by: readonly Path[],
  groups: readonly Group[],
): Promise<string[]> {
  const warnings = by.map(async ({ name, owner, fields: [field = ''], steps }) => {
    const rule = owner.filters.get(field);
    const twins =
      rule?.kind === 'text' && !steps.some((step) => 'part' in step) && twinsIn(groups.map(({ key }) => key[name]));
    if (!twins || !executor.backend.verification) return [];
    // The catalog does not say which filters ignore case. One that does gives both spellings the same first row.
    const [first, second] = await Promise.all(
      twins.map((value) =>
        executor.page(queryOf(owner, { terms: [{ rule, values: [value] }], fields: ['id'] }), { limit: 1 }),
      ),
    );
    if (first?.rows[0] === undefined || first.rows[0].id !== second?.rows[0]?.id) return [];
    return `${name}: ${twins.map((value) => show(value)).join(' and ')} are counted apart here, though the filter ${field} ignores case and finds both.`;
  });
  return (await Promise.all(warnings)).flat();
}

function twinsIn(values: readonly unknown[]): [string, string] | undefined {
  const spellings = new Map<string, string>();
  for (const value of values) {
    if (typeof value !== 'string') continue;
    const earlier = spellings.get(value.toLowerCase()) ?? value;
    if (earlier !== value) return [earlier, value];
    spellings.set(value.toLowerCase(), value);
  }
  return undefined;
}
