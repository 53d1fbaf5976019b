import { randomBytes } from 'node:crypto';
import { call } from '../netbox/api.js';
import { atLeast, live } from './netbox.js';

interface Made {
  id: number;
  [field: string]: unknown;
}

/** Objects that one test file makes beside the seed. Call `remove` after its tests. */
export class Scratch {
  readonly #made: { list: string; ids: number[] }[] = [];
  /** Keeps names apart from those of another run on the same server. */
  readonly name = `scratch-${randomBytes(4).toString('hex')}`;

  async add(list: string, row: object): Promise<Made> {
    return (await this.addAll(list, [row]))[0] as Made;
  }

  async addAll(list: string, rows: readonly object[]): Promise<Made[]> {
    const made = await call<Made[]>(live, 'POST', `api/${list}/`, rows);
    this.#made.push({ list, ids: made.map(({ id }) => id) });
    return made;
  }

  /** The token of a new user who may view these types, or the rows of them that meet `constraints`, and no others. */
  async tokenFor(types: readonly string[], constraints: Record<string, object> = {}): Promise<string> {
    const username = `${this.name}-${this.#made.length}`;
    const user = await this.add('users/users', { username, password: `Aa1-${randomBytes(12).toString('hex')}` });
    const permissions = types.map((type) => ({
      name: username,
      object_types: [type],
      actions: ['view'],
      users: [user.id],
      constraints: constraints[type] ?? null,
    }));
    await this.addAll('users/permissions', permissions);
    const chosen = randomBytes(20).toString('hex');
    const made = await this.add('users/tokens', { user: user.id, ...(!atLeast('4.5') && { key: chosen }) });
    return atLeast('4.5') ? `nbt_${made.key}.${made.token}` : chosen;
  }

  /** Deletes the newest first, since they may depend on older ones. */
  async remove(): Promise<void> {
    for (const { list, ids } of this.#made.splice(0).reverse()) {
      await call(
        live,
        'DELETE',
        `api/${list}/`,
        ids.map((id) => ({ id })),
      );
    }
  }
}
