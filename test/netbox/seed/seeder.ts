import { call, type Server } from '../api.js';
import { commonFields } from './common-fields.js';
import type { Endpoint } from './endpoints.js';
import { type Row, type Rows, referencesIn, slugify, type Target, toRequestBody } from './rows.js';

/** Each of these rewrites its neighbours (tree positions, cable paths), which a bulk request reads too early. */
const ONE_AT_A_TIME = /^dcim\.(cable|modulebay|inventoryitem|inventoryitemtemplate)$/;

/** Creates rows on one server and remembers their ids by key. */
export class Seeder {
  readonly #targets = new Map<string, Target>();
  /** Models that this version of NetBox lacks. */
  readonly #absent = new Set<string>();

  constructor(
    readonly server: Server,
    readonly endpoints: Map<string, Endpoint>,
  ) {}

  has(type: string, field: string): boolean {
    return this.endpoints.get(type)?.fields.has(field) ?? false;
  }

  id(reference: string): number {
    return this.#target(reference).id;
  }

  /** References to the rows of a type, oldest first. */
  created(type: string): string[] {
    return [...this.#targets].filter(([, target]) => target.type === type).map(([key]) => key);
  }

  async create(type: string, rows: Rows): Promise<void> {
    const endpoint = this.endpoints.get(type);
    if (!endpoint) {
      this.#absent.add(modelOf(type));
      return;
    }
    const isTree = endpoint.fields.has('parent') && endpoint.fields.has('slug');
    const batch = new Map<string, Row>();
    let index = this.created(type).length;
    for (const [key, own] of Object.entries(rows)) {
      const name = own.name ?? own.model ?? key;
      const common = commonFields(type, index, endpoint.fields);
      const row = { name, slug: slugify(String(name)), ...common, ...own };
      if (referencesIn(row).some((reference) => batch.has(reference))) await this.#flush(endpoint, batch);
      const reference = `${modelOf(type)}:${key}`;
      batch.set(reference, row);
      // The first row gets requests of its own, so that the `*_by_request` filters tell rows apart.
      if (index === 0 || isTree || ONE_AT_A_TIME.test(type)) await this.#flush(endpoint, batch);
      if (index === 0) await this.#revise(endpoint, key, row);
      index += 1;
    }
    await this.#flush(endpoint, batch);
  }

  async update(type: string, rows: Rows): Promise<void> {
    const endpoint = this.#endpoint(type);
    const bodies = Object.entries(rows).map(([key, row]) => ({
      id: this.id(`${modelOf(type)}:${key}`),
      ...this.#body(endpoint, row),
    }));
    await call(this.server, 'PATCH', endpoint.path, bodies);
  }

  async delete(type: string, key: string, user: Server): Promise<void> {
    const reference = `${modelOf(type)}:${key}`;
    await call(user, 'DELETE', `${this.#endpoint(type).path}${this.id(reference)}/`);
    this.#targets.delete(reference);
  }

  async #flush(endpoint: Endpoint, batch: Map<string, Row>): Promise<void> {
    if (batch.size === 0) return;
    const references = [...batch.keys()];
    const bodies = [...batch.values()].map((row) => this.#body(endpoint, row));
    batch.clear();
    const created = await call<{ id: number }[]>(this.server, 'POST', endpoint.path, bodies).catch((error: Error) => {
      throw new Error(`Could not create ${references.join(', ').slice(0, 300)}. ${error.message}`);
    });
    // NetBox answers in the order of its list, not of the request; ids follow the request.
    const ids = created.map(({ id }) => id).sort((a, b) => a - b);
    for (const [position, id] of ids.entries()) {
      this.#targets.set(String(references[position]), { type: endpoint.type, id });
    }
  }

  /** Gives the type an update in the change history. */
  async #revise({ type, fields, filters }: Endpoint, key: string, row: Row): Promise<void> {
    if (!filters.has('updated_by_request')) return;
    if (fields.has('description')) {
      await this.update(type, { [key]: { description: `${row.description}, revised` } });
    } else if (fields.has('tags')) {
      await this.update(type, { [key]: { tags: ['@tag:gold', '@tag:monitored', '@tag:legacy'] } });
    }
  }

  #body(endpoint: Endpoint, row: Row): Row {
    // A tag's key is its slug.
    const tags = endpoint.tagsBySlug
      ? (row.tags as string[] | undefined)?.map((tag) => tag.replace('@tag:', ''))
      : row.tags;
    return toRequestBody({ ...row, tags }, endpoint.fields, (reference) =>
      this.#absent.has(reference.slice(0, reference.indexOf(':'))) ? undefined : this.#target(reference),
    );
  }

  #target(reference: string): Target {
    const target = this.#targets.get(reference);
    if (!target) throw new Error(`The seed refers to ${reference} before creating it.`);
    return target;
  }

  #endpoint(type: string): Endpoint {
    const endpoint = this.endpoints.get(type);
    if (!endpoint) throw new Error(`This NetBox cannot write ${type}.`);
    return endpoint;
  }
}

function modelOf(type: string): string {
  return type.slice(type.indexOf('.') + 1);
}
