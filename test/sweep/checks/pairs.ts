import type { FilterRule } from '@netbox-ts/catalog';
import { compared, type Judgement, type Trial, unprovable } from '../finding.js';
import type { Witness } from '../probe.js';
import { drawn } from '../seeded.js';
import { idsOf, type Subject } from '../subject.js';

const PARTNERS_OF_Q = 3;
const OTHER_PAIRS = 6;

interface Side extends Witness {
  key: string;
}

/** Two filters must give the rows that both give alone. */
export function pairTrials(subject: Subject): Trial[] {
  const { type, rules, bareRules } = subject;
  const q = type.filters.get('q');
  const others = drawn(
    bareRules.filter((rule) => rule !== q),
    OTHER_PAIRS,
    type.label,
  );
  const pair = (first: FilterRule, second: FilterRule): Trial => ({
    name: `${first.key} & ${second.key}`,
    run: async () => judge(subject, await sideOf(subject, first), await sideOf(subject, second)),
  });
  const partnerOf = (first: FilterRule): FilterRule[] =>
    drawn(
      rules.filter(({ base, needs }) => base !== first.base && base !== 'q' && !needs),
      1,
      `${type.label} ${first.key}`,
    );
  // A filter without lookups is hand-written, so it is the likeliest to forget the conditions before it.
  const handWritten = bareRules.filter((rule) => rule !== q && !rules.some((o) => o.lookup && o.base === rule.base));
  const searched = [...type.fields].filter(([name, { kind }]) => kind === 'text' && !/^(display|url)/.test(name));
  const besideId = (name: string, side: () => Promise<Side | undefined>): Trial => ({
    name: `${name} & id`,
    run: async () => judgeBesideId(subject, await side()),
  });
  return [
    ...others.flatMap((first) => partnerOf(first).map((second) => pair(first, second))),
    ...(q ? others.slice(0, PARTNERS_OF_Q).map((second) => pair(q, second)) : []),
    ...(type.filters.get('id')?.list === 'any'
      ? [
          ...handWritten.map((rule) => besideId(rule.key, () => sideOf(subject, rule))),
          ...(q ? searched.map(([field]) => besideId(`q in ${field}`, () => searchIn(subject, field))) : []),
        ]
      : []),
  ];
}

async function sideOf(subject: Subject, rule: FilterRule): Promise<Side | undefined> {
  const [witness] = await (await subject.probe(rule)).witnesses(rule);
  return witness && { ...witness, key: rule.key };
}

/** `q` looks in several fields, and NetBox can go wrong on just one of them. */
async function searchIn(subject: Subject, field: string): Promise<Side | undefined> {
  const texts = (await subject.rows()).map((row) => row[field]).filter((text) => typeof text === 'string');
  const value = texts.map((text) => text.slice(0, 60).trim()).find(Boolean);
  if (!value) return undefined;
  const ids = await subject.read({ q: value });
  return ids.size > 0 ? { key: 'q', value, ids } : undefined;
}

/** `id` is applied first. It leaves out one row that the other filter gives, so that an escape shows. */
async function judgeBesideId(subject: Subject, side: Side | undefined): Promise<Judgement> {
  const all = [...(await subject.all())];
  const [first, ...rest] = side?.ids ?? [];
  const ids = [...rest.slice(0, 3), ...all.filter((id) => id !== first && !rest.includes(id)).slice(0, 1)];
  return judge(subject, side, ids.length > 0 ? { key: 'id', value: ids, ids: new Set(ids) } : undefined);
}

async function judge(
  subject: Subject,
  first: Side | undefined,
  second: (Omit<Side, 'value'> & { value: unknown }) | undefined,
): Promise<Judgement> {
  if (!first || !second) return unprovable('no value tells the rows apart');
  const filters = { [first.key]: first.value, [second.key]: second.value };
  const both = new Set([...first.ids].filter((id) => second.ids.has(id)));
  const options = { ...subject.conditions(filters), fields: ['id'], limit: 1000 };
  const { count, results } = await subject.world.client.getObjects(subject.type.label, options);
  const judgement = compared(filters, idsOf(results), both, await subject.all());
  if (judgement.verdict !== 'proved' || count === both.size) return judgement;
  return { verdict: 'wrong', detail: `${JSON.stringify(filters)} counted ${count}, not ${both.size}` };
}
