import { randomBytes } from 'node:crypto';
import { call } from '../netbox/api.js';
import { live, raw } from './nautobot.js';

interface Made {
  id: string;
  [field: string]: unknown;
}

/**
 * Objects that one test file makes beside the seed. Call `remove` after its tests.
 * A relation is given as an id, or as fields that pick one row: `status: { name: 'Active' }`.
 */
export class Scratch {
  readonly #made: { list: string; ids: Set<string> }[] = [];
  /** Keeps names apart from those of another run on the same server. */
  readonly name = `scratch-${randomBytes(4).toString('hex')}`;

  async add(list: string, row: object): Promise<Made> {
    return (await this.addAll(list, [row]))[0] as Made;
  }

  async addAll(list: string, rows: readonly object[]): Promise<Made[]> {
    const made = await call<Made[]>(live, 'POST', `api/${list}/`, rows);
    this.#made.push({ list, ids: new Set(made.map(({ id }) => id)) });
    return made;
  }

  async patch(list: string, id: string, fields: object): Promise<Made> {
    this.#batchOf(list, id);
    return call<Made>(live, 'PATCH', `api/${list}/${id}/`, fields);
  }

  async delete(list: string, id: string): Promise<void> {
    const batch = this.#batchOf(list, id);
    await call(live, 'DELETE', `api/${list}/${id}/`);
    batch.delete(id);
  }

  /** Deletes the newest first, since they may depend on older ones. */
  async remove(): Promise<void> {
    for (const { list, ids } of this.#made.splice(0).reverse()) {
      for (const id of [...ids].reverse()) {
        const { status, body } = await raw(`${list}/${id}/`, { method: 'DELETE' });
        // A row may have gone with another that the test deleted.
        if (status === 204 || status === 404) continue;
        throw new Error(`DELETE ${list}/${id}/ answered ${status}: ${JSON.stringify(body).slice(0, 1500)}`);
      }
    }
  }

  /** Other tests rely on the seed's rows, so only a test's own may be changed. */
  #batchOf(list: string, id: string): Set<string> {
    const batch = this.#made.find((made) => made.list === list && made.ids.has(id));
    if (!batch) throw new Error(`${list}/${id} is not one of this test's own rows.`);
    return batch.ids;
  }
}
