import type { FilterRule, TypeModel } from '@netbox-ts/catalog';
import type { Row } from '../../../base/records.js';
import { type Query, queryOf } from '../../../query/query.js';
import { CHANGELOG } from '../secrets.js';
import type { Executor } from '../session.js';
import { type Gap, gapsAround, type Landmark, NO_ENTRY, sizeOf } from './position.js';

type Ids = Pick<Gap, 'from' | 'to'>;
type Filters = Readonly<Record<string, unknown>>;

/** An entry costs NetBox 4.3 a fifth of a count, whatever fields are asked for. So gaps are found by counts, and few are read. */
const FEW_ENTRIES = 50;

/** The questions about the change log's ids. */
export class Log {
  private constructor(
    readonly executor: Executor,
    readonly type: TypeModel,
  ) {}

  static async on(executor: Executor): Promise<Log> {
    return new Log(executor, (await executor.backend.served(CHANGELOG.label, executor.signal)).type);
  }

  /** The first entry in this order that meets the filters, and how many do. */
  async first(ordering: 'id' | '-id', filters: Filters = {}): Promise<{ entry: Landmark; count: number }> {
    const query = this.#query(filters, ['id', 'time', 'request_id'], [ordering]);
    const { count, rows } = await this.executor.page(query, { limit: 1 });
    return { entry: rows[0] ? landmarkOf(rows[0]) : NO_ENTRY, count };
  }

  async count({ from, to }: Ids): Promise<number> {
    return to < from ? 0 : this.executor.count(this.#query({ id__gte: from, id__lte: to }));
  }

  /** The ids that have an entry, of a list or a range. */
  async present(ids: Ids | readonly number[]): Promise<number[]> {
    const filters = 'from' in ids ? { id__gte: ids.from, id__lte: ids.to } : { id: ids };
    return (await this.executor.ids(this.#query(filters))).sort((a, b) => a - b);
  }

  /** The gaps among some ids, found by halving. The newest come first, and after `requests` the rest is only counted. */
  async survey(ids: Ids, requests: number): Promise<Gap[]> {
    let left = requests;
    const gapsIn = async ({ from, to }: Ids): Promise<Gap[]> => {
      const present = await this.count({ from, to });
      if (present >= sizeOf({ from, to })) return [];
      if (present === 0 || --left < 0) return [{ from, to, present }];
      if (present <= FEW_ENTRIES) return gapsAround({ from, to }, await this.present({ from, to }));
      const middle = Math.floor((from + to) / 2);
      const newer = await gapsIn({ from: middle + 1, to });
      return [...(await gapsIn({ from, to: middle })), ...newer];
    };
    return gapsIn(ids);
  }

  #query(filters: Filters, fields = ['id'], ordering: string[] = []): Query {
    const terms = Object.entries(filters).map(([key, value]) => ({
      rule: this.type.filters.get(key) as FilterRule,
      values: [value].flat().map(String),
    }));
    return queryOf(this.type, { terms, fields, ordering });
  }
}

function landmarkOf({ id, time, request_id }: Row): Landmark {
  return {
    id: id as number,
    time: Date.parse(String(time)) || 0,
    request: String(request_id ?? '').replaceAll('-', ''),
  };
}
