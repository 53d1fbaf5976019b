import type { FilterKind, FilterRule, TypeModel } from '@netbox-ts/catalog';
import { Detour } from '../../packages/client/src/backends/nautobot/route/request.js';
import { compared, guarded, type Ids, isFault, type Judgement, unprovable } from '../sweep/finding.js';
import { lot } from '../sweep/seeded.js';
import { Oracle } from './oracle.js';
import { type Condition, emptyPack, type Pack, withKey } from './packs.js';
import type { Row, World } from './world.js';

export type Report = (name: string, judgement: Judgement) => void;

/** The share of the requests that GraphQL can take which go by REST too. */
const ALSO_BY_REST = 0.1;
/** REST's count and this many of its rows are compared, since each row is dear. */
const REST_ROWS = 2;
const MOST_IDLE = 40;
const FILLERS: Partial<Record<FilterKind, unknown>> = {
  text: 'x',
  integer: 1,
  decimal: 1,
  boolean: true,
  date: '2024-01-01',
  datetime: '2024-01-01T00:00:00Z',
  uuid: '00000000-0000-4000-8000-000000000000',
  mac: '02:00:00:00:00:01',
  macPart: '02:00',
  timeZone: 'Europe/Paris',
  network: '10.0.0.0/24',
  prefix: '10.0.0.0/24',
  address: '10.0.0.1/24',
  addressOrNetwork: '10.0.0.1',
};

/** Tries each chosen key of a type, and `'null'` on those that take it. */
export async function sweepFilters(
  world: World,
  type: TypeModel,
  isChosen: (name: string) => boolean,
  report: Report,
): Promise<void> {
  const own = world.customFields.filter(({ objectTypes }) => objectTypes.includes(type.label));
  const custom = own.flatMap((field) => [
    ...world.model.dialect.customFilters(field, world.model.version).filters.values(),
  ]);
  const rules = [...type.filters.values(), ...custom];
  const trials = rules
    .flatMap((rule) => [rule.key, ...(rule.takesNull ? [`${rule.key}=null`] : [])].map((name) => ({ name, rule })))
    .filter(({ name }) => isChosen(name));
  if (trials.length === 0) return;
  const ids = (await world.rows(type.label)).map(({ id }) => id);
  const oracles = new Map<string, Oracle | undefined>();
  const lanes = { graphql: [] as Pack[], rest: [] as Pack[], alone: [] as Pack[] };
  const idle: FilterRule[] = [];

  for (const { name, rule } of trials) {
    if (rule.key === 'q') {
      report(name, await guarded(() => judgeSearch(world, type)));
      continue;
    }
    const base = rules.find(({ key }) => key === rule.base) ?? rule;
    if (!oracles.has(rule.base)) oracles.set(rule.base, await Oracle.of(world, type, base));
    const oracle = oracles.get(rule.base);
    const alone = oracle && withKey(emptyPack(ids), name, rule, oracle);
    if (!oracle || !alone) {
      if (name === rule.key) idle.push(rule);
      else report(name, unprovable('it is set in every row or in none'));
      continue;
    }
    // Nautobot writes the lookups of a plain filter itself, so one that has none was written by hand.
    const isByHand = rule.kind !== 'boolean' && !rule.lookup && !rules.some(({ key }) => key === `${rule.key}__n`);
    const mapping = await world.mapping(type, filtersOf(alone.conditions)).catch(() => undefined);
    const lane = isByHand ? lanes.alone : mapping ? lanes.graphql : lanes.rest;
    const fuller = isByHand ? [] : lane.slice(-8).map((pack) => [pack, withKey(pack, name, rule, oracle)] as const);
    const [old, grown] = fuller.find(([, pack]) => pack) ?? [];
    if (old && grown) lane[lane.indexOf(old)] = grown;
    else lane.push(alone);
  }

  async function judgePack(conditions: Condition[], alsoByRest: boolean): Promise<void> {
    const wanted = new Set(ids.filter((id) => conditions.every(({ kept }) => kept.has(id))));
    const judgement = await guarded(() => judge(world, type, filtersOf(conditions), wanted, alsoByRest));
    if (isFault(judgement) && conditions.length > 1) for (const each of conditions) await judgePack([each], alsoByRest);
    else for (const { name } of conditions) report(name, judgement);
  }
  for (const { conditions } of [...lanes.graphql, ...lanes.rest])
    await judgePack(conditions, lot(`${type.label} ${conditions[0]?.name} by REST`) < ALSO_BY_REST);
  for (const { conditions } of lanes.alone) await judgePack(conditions, true);

  const fillers = await Promise.all(idle.map(async (rule) => ({ rule, value: await fillerFor(world, rule) })));
  const usable = fillers.filter(({ value }) => value !== undefined);
  for (const { rule } of fillers.filter((each) => !usable.includes(each)))
    report(rule.key, unprovable('no value to try'));
  for (let at = 0; at < usable.length; at += MOST_IDLE)
    await tryIdle(world, type, usable.slice(at, at + MOST_IDLE), report);
}

function filtersOf(conditions: readonly Condition[]): Row {
  return Object.fromEntries(conditions.map(({ rule, values }) => [rule.key, values.length === 1 ? values[0] : values]));
}

async function judge(
  world: World,
  type: TypeModel,
  filters: Row,
  wanted: Ids,
  alsoByRest: boolean,
): Promise<Judgement> {
  const all: Ids = new Set((await world.rows(type.label)).map(({ id }) => id));
  const mapping = await world.mapping(type, filters);
  if (mapping) {
    const rows = await world.byGraphql(mapping).catch((error) => {
      if (error instanceof Detour) return undefined;
      throw error;
    });
    // The route leaves a read to REST when GraphQL rejects it.
    if (!rows) return judgeByRest(world, type, filters, wanted, all);
    const got = new Set(rows.map(({ id }) => (type.fields.get('id')?.kind === 'number' ? Number(id) : id)));
    const judgement = compared({ GraphQL: filters }, got, wanted, all);
    const mayRepeat = Object.keys(filters).some((key) => type.filters.get(key)?.repeatsRows);
    if (got.size < rows.length && !mayRepeat) return { verdict: 'wrong', detail: 'It repeats rows.' };
    if (isFault(judgement) || !alsoByRest) return judgement;
  }
  return judgeByRest(world, type, filters, wanted, all);
}

async function judgeByRest(
  world: World,
  { label }: TypeModel,
  filters: Row,
  wanted: Ids,
  all: Ids,
): Promise<Judgement> {
  const { count, results } = await world.client.getObjects(label, { filters, fields: ['id'], limit: REST_ROWS });
  if (count !== wanted.size) {
    const detail = `${JSON.stringify(filters)} counted ${count}, not ${wanted.size}`;
    return { verdict: count === all.size ? 'ignored' : 'wrong', detail };
  }
  return compared(filters, new Set(results.map(({ id }) => id)), new Set([...wanted].slice(0, REST_ROWS)), all);
}

/** Which fields a search takes in is not declared. It must find a row by its name, each row once, and not every row. */
async function judgeSearch(world: World, type: TypeModel): Promise<Judgement> {
  const [row, ...others] = await world.rows(type.label);
  const text = ['name', 'cid', 'model', 'username', 'prefix', 'host', 'label'].map((name) => row?.[name]).find(Boolean);
  if (!row) return unprovable('no rows');
  const ask = (q: unknown): ReturnType<World['raw']> =>
    world.raw(type, { q, id: [row, ...others.slice(0, 2)].map(({ id }) => id), exclude_m2m: true });
  const { status, rows } = await ask(text ?? row.id);
  const ids = rows.map(({ id }) => id);
  if (status !== 200) return { verdict: 'crashing', detail: `status ${status}` };
  if (new Set(ids).size < ids.length) return { verdict: 'wrong', detail: 'It repeats rows.' };
  if (!ids.includes(row.id)) return unprovable(`it does not find ${text ?? 'an id'}`);
  const isNarrower = ids.length <= Math.min(others.length, 2) || (await ask('no such text')).rows.length === 0;
  return isNarrower ? { verdict: 'proved', evidence: 'partial' } : { verdict: 'ignored' };
}

/** Nautobot takes only some values here, and rejects others with its reason. */
const CHOOSY = /^(module_bay_id|tunnel_interface|content_types|approval_state)$/;

async function fillerFor(world: World, rule: FilterRule): Promise<unknown> {
  if (CHOOSY.test(rule.base)) return undefined;
  if (rule.kind === 'choice') return rule.choices?.[0];
  if (rule.kind === 'contentType') return undefined;
  if (rule.target) return (await world.rows(rule.target.type))[0]?.id;
  return FILLERS[rule.kind];
}

/** Keys by which no value tells the rows apart. All that can be shown is that Nautobot takes them. */
async function tryIdle(
  world: World,
  type: TypeModel,
  keys: { rule: FilterRule; value: unknown }[],
  report: Report,
): Promise<void> {
  const filters = Object.fromEntries(keys.map(({ rule, value }) => [rule.key, value]));
  const judgement = await guarded(async () => {
    await world.client.count(type.label, { filters });
    return unprovable('it is accepted, and the rows do not show more');
  });
  if (!isFault(judgement) || keys.length === 1) for (const { rule } of keys) report(rule.key, judgement);
  else {
    const half = Math.ceil(keys.length / 2);
    for (const part of [keys.slice(0, half), keys.slice(half)]) await tryIdle(world, type, part, report);
  }
}
