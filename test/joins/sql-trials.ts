// Random paths, sorts and groups, each put to a client and, as SQL, to the server's database.
import fc from 'fast-check';
import type { LiveClient } from 'netbox-ts/live';
import { expect } from 'vitest';

/**
 * A type's table, and what paths may name in it. `values` has each column's scale. A relation in `one` gives SQL for the
 * far id of a row, and one in `many` for the condition that a far row belongs to it.
 */
interface Table {
  table: string;
  values: Record<string, 'text' | 'number' | 'boolean' | [scale: 'address', sql: (row: string) => string]>;
  one?: Record<string, [type: string, id?: (row: string) => string]>;
  many?: Record<string, [type: string, belongs: (row: string, far: string) => string]>;
}

interface Trial {
  client: LiveClient;
  tables: Record<string, Table>;
  sql(statements: string): Promise<string[]>;
  seed: number;
  runs: number;
}

/** The top of a row's tree. */
export const rootIn = (table: string) => (row: string) =>
  `(with recursive up as (select id, parent_id from ${table} where id = ${row}.id
    union select p.id, p.parent_id from ${table} p join up on p.id = up.parent_id) select id from up where parent_id is null)`;

const SETUP = "create collation pg_temp.people (provider = icu, locale = 'en-u-kn-true', deterministic = false);";

/** Runs `runs` trials of each kind, and says how many had something to tell rows apart by. */
export async function compareWithSql({ client, tables, sql, seed, runs }: Trial) {
  const random = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: runs * 400 });
  const pick = (items) => items[random.pop() % items.length];
  const query = async (select) =>
    JSON.parse((await sql(`${SETUP} select coalesce(jsonb_agg(line), '[]') from (${select}) q`))[0]);
  let aliases = 0;

  /** A path of at most `hops` relations, with its SQL for a row. */
  function anyPath(type, hops, mayList) {
    const { values, one = {}, many = {} } = tables[type];
    const relations = hops > 0 ? [...Object.keys(one), ...(mayList ? Object.keys(many) : [])] : [];
    if (relations.length === 0 || pick([1, 2, 3]) === 1) return anyValue(values);
    const name = pick(relations);
    const [target, link = (row) => `${row}.${name}_id`] = one[name] ?? many[name];
    const far = `t${aliases++}`;
    const from = `from ${tables[target].table} ${far}`;
    const rest = anyPath(target, hops - 1, mayList && name in one);
    const path = `${name}.${rest.path}`;
    if (name in one)
      return { ...rest, path, sql: (row) => `(select ${rest.sql(far)} ${from} where ${far}.id = ${link(row)})` };
    const over = (figure) => (row) => `(select ${figure} ${from} where ${link(row, far)})`;
    if (pick([true, false])) return { path: `${name}.$count`, scale: 'number', sql: over('count(*)') };
    return { ...rest, path, isList: true, sql: over(`coalesce(jsonb_agg(${rest.sql(far)} order by ${far}.id), '[]')`) };
  }

  function anyValue(values) {
    const [name, kind] = pick(Object.entries(values));
    const [scale, column = (row) => `${row}.${name}`] = [kind].flat();
    const withEnding = pick([true, false, false]);
    if (scale === 'text' && withEnding) return { path: `${name}.$lower`, scale, sql: (row) => `lower(${column(row)})` };
    if (scale !== 'address') return { path: name, scale, sql: column };
    const length = pick([8, 16, 24, 27]);
    return withEnding
      ? {
          path: `${name}.$network${length}`,
          scale,
          sql: (row) => `network(set_masklen(${column(row)}, ${length}))::text`,
        }
      : { path: name, scale, sql: (row) => `${column(row)}::text` };
  }

  function pathWhere(type, fits) {
    for (let tries = 0; tries < 30; tries++) {
      const found = anyPath(type, 3, true);
      if (fits(found)) return found;
    }
    return undefined;
  }
  const some = (count, type, fits) => {
    const found = Array.from({ length: count }, () => pathWhere(type, fits)).filter(Boolean);
    return [...new Map(found.map((each) => [each.path, each])).values()];
  };
  const pathsOf = (list) => list.map(({ path }) => path);

  function orderBy(value, scale, descends) {
    const keys = {
      text: [`(${value})::text collate pg_temp.people`],
      address: [`host((${value})::inet)::inet`, `masklen((${value})::inet)`],
    };
    return (keys[scale] ?? [value]).map((key) => `${key} ${descends ? 'desc nulls first' : 'nulls last'}`).join();
  }

  async function sortTrial(type) {
    const isPath = ({ path }) => path.includes('.');
    const fields = some(3, type, isPath);
    const keys = [...some(1, type, (each) => isPath(each) && !each.isList), ...some(1, type, (each) => !each.isList)];
    const terms = [...new Map(keys.map((key) => [key.path, { ...key, descends: pick([true, false]) }])).values()];
    const options = {
      fields: ['id', ...pathsOf(fields)],
      ordering: terms.map(({ path, descends }) => (descends ? `-${path}` : path)),
      limit: pick([3, 10, 500]),
      offset: pick([0, 0, 4]),
    };
    const line = ["'id', r.id", ...fields.map(({ path, sql }) => `'${path}', ${sql('r')}`)].join();
    const order = [...terms.map(({ sql, scale, descends }) => orderBy(sql('r'), scale, descends)), 'r.id'].join();
    const all = await query(`select jsonb_build_object(${line}) line from ${tables[type].table} r order by ${order}`);
    const { count, results } = await client.getObjects(type, options);
    const page = all.slice(options.offset, options.offset + options.limit);
    expect({ type, options, count, results }).toEqual({ type, options, count: all.length, results: page });
    return all.some(({ id }, at) => at > 0 && id < all[at - 1].id);
  }

  async function groupTrial(type) {
    const by = [...some(1, type, () => true), ...some(pick([0, 1]), type, ({ isList }) => !isList)];
    if (by[0].path === by[1]?.path) by.pop();
    const numbers = some(2, type, ({ scale, isList }) => scale === 'number' && !isList);
    const others = some(1, type, ({ isList }) => !isList);
    const figures = { sum: numbers, avg: numbers, min: numbers, max: numbers, countDistinct: others, list: others };
    const options = {
      by: pathsOf(by),
      ...Object.fromEntries(Object.entries(figures).map(([figure, paths]) => [figure, pathsOf(paths)])),
      counts: Object.fromEntries(others.map(({ path }) => ['set', { WHERE: { [path]: { isNull: false } } }])),
      limit: pick([2, 1000]),
      offset: pick([0, 0, 1]),
    };
    const aggregate = {
      countDistinct: (value) => `count(distinct ${value})`,
      list: (value) => `jsonb_agg(${value} order by r.id)`,
    };
    const part = (name, pairs) => (pairs.length > 0 ? [`'${name}', jsonb_build_object(${pairs.join()})`] : []);
    const line = [
      ...part(
        'key',
        by.map(({ path }, at) => `'${path}', k${at}.item`),
      ),
      "'count', count(*)",
      ...part(
        'counts',
        others.map(({ sql }) => `'set', count(${sql('r')})`),
      ),
      ...Object.entries(figures).flatMap(([figure, paths]) =>
        part(
          figure,
          paths.map(({ path, sql }) => `'${path}', ${aggregate[figure]?.(sql('r')) ?? `${figure}(${sql('r')})`}`),
        ),
      ),
    ];
    const items = by.map(({ sql, isList }, at) => {
      const list = isList ? sql('r') : `jsonb_build_array(${sql('r')})`;
      return `left join lateral (select distinct nullif(value, 'null') item from jsonb_array_elements(${list})) k${at} on true`;
    });
    const plain = (at, scale) => `(k${at}.item #>> '{}')${{ number: '::numeric', boolean: '::boolean' }[scale] ?? ''}`;
    const all =
      await query(`select jsonb_build_object(${line.join()}) line from ${tables[type].table} r ${items.join(' ')}
      group by ${by.map((_, at) => `k${at}.item`).join()}
      order by count(*) desc, ${by.map(({ scale }, at) => orderBy(plain(at, scale), scale, false)).join()}`);
    const { groups, groupCount, tied } = await client.groupBy(type, options);
    const end = options.offset + options.limit;
    const page = all.slice(options.offset, end);
    const ties = all.slice(end).filter(({ count }) => count === page.at(-1).count).length;
    expect({ type, options, groupCount, tied, groups: rounded(groups) }).toEqual({
      type,
      options,
      groupCount: all.length,
      tied: ties,
      groups: rounded(page),
    });
    return all.length > 1;
  }

  const telling = { sorts: 0, groups: 0 };
  const types = Object.keys(tables).filter((type) => tables[type].one || tables[type].many);
  for (let run = 0; run < runs; run++) {
    telling.sorts += Number(await sortTrial(pick(types)));
    telling.groups += Number(await groupTrial(pick(types)));
  }
  return telling;
}

function rounded(value) {
  return JSON.parse(JSON.stringify(value, (_key, part) => (typeof part === 'number' ? Number(part.toFixed(6)) : part)));
}
