import { compareVersions } from '@netbox-ts/catalog';
import { call } from '../netbox/api.js';
import type { BenchNetBox } from './netbox/open.js';

/** A list whose ids run from 1 to `rows` without a gap. */
export interface BareList {
  list: string;
  select: string;
  filters?: string;
  rows: number;
}

const WORKERS = 2;
const LIST_SIZE = 1000;
const MOST_ALIASES = 10;

/**
 * The fastest requests that we know for a whole list. They are given its length and its ids beforehand, check nothing,
 * and leave relations as ids, choices without labels and the rows in any order.
 */
export async function bareGraphql(netbox: BenchNetBox, bare: BareList): Promise<{ id: unknown }[]> {
  const queue = compareVersions(netbox.version, '4.5.2') < 0 ? byOffset(bare) : byCursor(bare);
  const lists: { id: unknown }[][] = [];
  const work = async (): Promise<void> => {
    for (let query = queue.shift(); query; query = queue.shift()) {
      const { data, errors } = await call<{ data: object; errors?: unknown }>(netbox, 'POST', 'graphql/', { query });
      if (errors) throw new Error(JSON.stringify(errors));
      lists.push(...Object.values(data));
    }
  };
  await Promise.all(Array.from({ length: WORKERS }, work));
  return lists.flat();
}

function byOffset(bare: BareList): string[] {
  const limit = Math.ceil(bare.rows / WORKERS);
  return Array.from({ length: WORKERS }, (_, at) => `{ ${field(bare, `offset: ${at * limit}, limit: ${limit}`)} }`);
}

function byCursor(bare: BareList): string[] {
  const lists = Array.from(
    { length: Math.ceil(bare.rows / LIST_SIZE) },
    (_, at) => `list${at}: ${field(bare, `start: ${at * LIST_SIZE + 1}, limit: ${LIST_SIZE}`)}`,
  );
  const each = Math.min(Math.ceil(lists.length / WORKERS), MOST_ALIASES);
  const requests = Math.ceil(lists.length / each);
  return Array.from({ length: requests }, (_, at) => `{ ${lists.slice(at * each, (at + 1) * each).join(' ')} }`);
}

function field({ list, select, filters }: BareList, pagination: string): string {
  return `${list}(${filters ? `filters: ${filters}, ` : ''}pagination: { ${pagination} }) { ${select} }`;
}
