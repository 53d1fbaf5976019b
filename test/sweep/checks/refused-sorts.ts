import { type Judgement, type Trial, unprovable } from '../finding.js';
import { failureOf } from '../raw.js';
import { idsOf, type Subject } from '../subject.js';
import type { Row } from '../world.js';

const LINKS = ['url', 'display_url', 'display'];

/** NetBox must crash on, ignore or garble each sort that we refuse. */
export function refusedSortTrials(subject: Subject): Trial[] {
  const refused = [...subject.type.fields].flatMap(([field, { sortable }]) => (sortable ? [] : field));
  const links = refused.filter((field) => LINKS.includes(field));
  let together: Promise<Judgement> | undefined;
  return refused.map((field) => ({
    name: `-${field}`,
    async run() {
      if (!links.includes(field)) return judge(subject, [field]);
      // Fields that are each ignored are ignored together, so one pair of reads serves unless it shows more.
      together ??= judge(subject, links);
      return (await together).evidence === 'ignored' ? together : judge(subject, [field]);
    },
  }));
}

async function judge(subject: Subject, fields: string[]): Promise<Judgement> {
  const [field = ''] = fields;
  const kind = subject.type.fields.get(field)?.kind;
  const values = new Map((await subject.rows()).map((row) => [row.id, JSON.stringify(row[field])]));
  if (new Set(values.values()).size < 2) return unprovable('the rows do not differ');
  const orders: Row[][] = [];
  for (const sign of ['', '-']) {
    const ordering = [...fields.map((name) => sign + name), 'id'].join();
    // NetBox computes a count only when it is selected.
    const selected = kind === 'number' ? `id,${field}` : 'id';
    const { status, rows } = await subject.world.raw(subject.type.label, { ordering, fields: selected });
    const failure = failureOf(status);
    if (failure) return failure;
    if (idsOf(rows).size < rows.length) return { verdict: 'proved', evidence: 'misread' };
    orders.push(rows);
  }
  const [up = [], down = []] = orders.map((rows) => rows.map(({ id }) => id));
  if (up.join() === down.join()) return { verdict: 'proved', evidence: 'ignored' };
  if (kind === 'list' || kind === 'json') return unprovable('lists and JSON have no order to compare with');
  // The database's collation is not ours, so a right order is known by equal values standing together.
  const runs = up.map((id) => values.get(id)).filter((value, at, list) => at === 0 || value !== list[at - 1]);
  return new Set(runs).size < runs.length
    ? { verdict: 'proved', evidence: 'misread' }
    : { verdict: 'needless', detail: `NetBox sorts it: ${runs.slice(0, 6).join(', ').slice(0, 200)}` };
}
