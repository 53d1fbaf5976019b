import type { TypeModel } from '@netbox-ts/catalog';
import { type Judgement, unprovable } from '../sweep/finding.js';
import type { Report } from './filters.js';
import type { Row, World } from './world.js';

const MOST_ROWS = 3;

/** Each sort that is accepted must order the rows, and each that is refused must fail to. */
export async function sweepSorts(
  world: World,
  type: TypeModel,
  isChosen: (name: string) => boolean,
  report: Report,
): Promise<void> {
  const fields = [...type.fields].filter(([name, { kind }]) => kind !== 'list' && kind !== 'json' && isChosen(name));
  if (fields.length === 0) return;
  const rows = await world.rows(type.label);
  const idle: string[] = [];
  for (const [name, { sortable }] of fields) {
    const byValue = new Map(rows.map((row) => [JSON.stringify(row[name] ?? null), row]));
    const some = [...byValue.values()].slice(0, MOST_ROWS);
    if (some.length > 1) report(name, judged(sortable, await outcomeOf(world, type, name, some)));
    else if (sortable) idle.push(name);
    else report(name, unprovable('its values are all alike'));
  }
  const tryIdle = async (names: string[]): Promise<void> => {
    const { status } = await world.raw(type, { sort: names.join(), limit: 1, exclude_m2m: true });
    if (status === 200) for (const name of names) report(name, unprovable('its values are all alike'));
    else if (names.length === 1) report(names[0] as string, { verdict: 'crashing', detail: `status ${status}` });
    else for (const name of names) await tryIdle([name]);
  };
  if (idle.length > 0) await tryIdle(idle);
}

type Outcome = 'sorted' | 'ignored' | 'crashed' | 'misread';

/** The rows differ in the field. An ignored sort leaves them in the order of their ids both ways. */
async function outcomeOf(world: World, type: TypeModel, name: string, unordered: Row[]): Promise<Outcome> {
  const ids = (await world.rows(type.label)).filter((row) => unordered.includes(row)).map(({ id }) => id);
  const columns = type.fields.get(name)?.sortAs ?? [name];
  for (const sign of ['', '-']) {
    const { status, rows } = await world.raw(type, {
      id: ids,
      sort: [...columns.map((column) => sign + column), 'id'].join(),
      exclude_m2m: true,
    });
    if (status !== 200) return 'crashed';
    if (rows.length !== ids.length) return 'misread';
    if (rows.every(({ id }, at) => id === ids[at])) continue;
    // Text follows the database's collation, and a relation the order of its own type.
    const hasOrder = /^(number|boolean|date|datetime)$/.test(type.fields.get(name)?.kind ?? '');
    const values = rows.flatMap((row) => (hasOrder ? ((row[name] as number | null) ?? []) : []));
    const rising = sign ? values.reverse() : values;
    return rising.every((value, at) => at === 0 || (rising[at - 1] as number) <= value) ? 'sorted' : 'misread';
  }
  return 'ignored';
}

function judged(isAccepted: boolean, outcome: Outcome): Judgement {
  if (outcome === 'sorted') return isAccepted ? { verdict: 'proved', evidence: 'exact' } : { verdict: 'needless' };
  if (!isAccepted) return { verdict: 'proved', evidence: outcome };
  return { verdict: ({ ignored: 'ignored', crashed: 'crashing', misread: 'wrong' } as const)[outcome] };
}
