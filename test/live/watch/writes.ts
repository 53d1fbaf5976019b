// A small network of a test's own, and random writes to it.
import { call, send } from '../../netbox/api.js';
import { random } from '../../watch/random.js';
import { live } from '../netbox.js';

const LISTS = {
  region: 'dcim/regions',
  site: 'dcim/sites',
  rack: 'dcim/racks',
  role: 'dcim/device-roles',
  manufacturer: 'dcim/manufacturers',
  model: 'dcim/device-types',
  platform: 'dcim/platforms',
  tenant: 'tenancy/tenants',
  tag: 'extras/tags',
  vlan: 'ipam/vlans',
  asn: 'ipam/asns',
  rir: 'ipam/rirs',
  device: 'dcim/devices',
  port: 'dcim/interfaces',
  address: 'ipam/ip-addresses',
  prefix: 'ipam/prefixes',
  cable: 'dcim/cables',
};
type Kind = keyof typeof LISTS;

export class World {
  readonly ids = Object.fromEntries(Object.keys(LISTS).map((kind) => [kind, []])) as Record<Kind, number[]>;
  readonly prefix = `w${Date.now().toString(36)}`;
  /** The writes that NetBox took. */
  writes = 0;
  readonly #random;
  #names = 0;

  constructor(seed: number) {
    this.#random = random(seed);
  }

  name(): string {
    return `${this.prefix}-${this.#random.pick(['a', 'b', 'c'])}${this.#names++}`;
  }

  async build(): Promise<void> {
    const named = (more = {}) => ((name) => ({ name, slug: name, ...more }))(this.name());
    for (const kind of ['region', 'role', 'tenant', 'tag', 'platform'] as const)
      await this.add(kind, [named(), named(), named()]);
    for (const kind of ['manufacturer', 'rir'] as const) await this.add(kind, [named()]);
    await this.add('model', [named({ model: this.name(), manufacturer: this.any('manufacturer') })]);
    await this.add(
      'site',
      this.ids.region.map((region) => named({ region })),
    );
    await this.add(
      'rack',
      this.ids.site.map((site) => named({ site })),
    );
    await this.add('asn', [{ asn: 4_200_000_000 + (Date.now() % 1e6), rir: this.any('rir') }]);
    await this.add(
      'vlan',
      [1, 2, 3].map((vid) => named({ vid })),
    );
    for (let at = 0; at < 6; at++) await this.#addDevice();
    for (let at = 0; at < 8; at++) await this.#addAddress();
  }

  async remove(): Promise<void> {
    for (const kind of Object.keys(LISTS).reverse())
      for (const id of this.ids[kind]) await send(live, `api/${LISTS[kind]}/${id}/`, { method: 'DELETE' });
  }

  any(kind: Kind): number {
    return this.#random.pick(this.ids[kind]);
  }

  async add(kind: Kind, rows: object[]): Promise<number[]> {
    const made = (await this.#write('POST', kind, rows)).map(({ id }) => id);
    this.ids[kind].push(...made);
    return made;
  }

  patch(kind: Kind, fields: object, id = this.any(kind)): Promise<unknown> {
    return this.#write('PATCH', kind, [{ id, ...fields }]);
  }

  /** One long transaction. */
  editAllPorts(): Promise<unknown> {
    return this.#write(
      'PATCH',
      'port',
      this.ids.port.slice(0, 25).map((id) => ({ id, description: this.name() })),
    );
  }

  /** A write that NetBox rejects is rolled back, which is a case too. */
  async writeAtRandom(): Promise<void> {
    const { pick, chance, shuffled } = this.#random;
    const some = (kind: Kind) => shuffled(this.ids[kind]).slice(0, pick([0, 1, 2]));
    const maybe = (kind: Kind) => (chance(0.7) ? this.any(kind) : null);
    const end = () => [{ object_type: 'dcim.interface', object_id: this.any('port') }];
    const renew = async (kind: Kind, more = {}) => {
      await this.#delete(kind);
      await this.add(kind, [((name) => ({ name, slug: name, ...more }))(this.name())]);
    };
    const writes = [
      () => this.#addAddress(),
      () => this.#addAddress(),
      () => this.add('port', [this.#port(this.any('device'))]),
      () => this.add('cable', [{ a_terminations: end(), b_terminations: end() }]),
      () => this.add('prefix', [{ prefix: `100.99.${this.#random.below(4)}.0/${pick([24, 25, 26])}` }]),
      () => this.patch('port', { name: this.name() }),
      () => this.patch('port', { enabled: chance(0.5), mtu: pick([null, 1500, 9000]) }),
      () => this.patch('port', { tags: some('tag') }),
      () => this.patch('port', { mode: 'tagged', untagged_vlan: maybe('vlan'), tagged_vlans: some('vlan') }),
      () =>
        this.#write(
          'PATCH',
          'port',
          shuffled(this.ids.port)
            .slice(0, 4)
            .map((id) => ({ id, mtu: pick([1500, 9000, 9000, 9000, 9000, -1]) })),
        ),
      () => this.patch('device', { name: chance(0.8) ? this.name() : null }),
      () => this.patch('device', { role: this.any('role'), status: pick(['active', 'planned']) }),
      () => this.patch('device', { tags: some('tag') }),
      () => this.patch('device', { tenant: maybe('tenant'), platform: maybe('platform') }),
      () => this.patch('device', { site: this.any('site'), rack: null }),
      () => this.#mount(),
      () => this.patch('rack', { site: this.any('site') }),
      () => this.patch('site', { region: maybe('region') }),
      () => this.patch('region', { parent: maybe('region') }),
      () => this.patch('asn', { sites: some('site') }),
      () => this.patch('site', { asns: some('asn') }),
      () => this.patch('model', { model: this.name() }),
      () => this.patch(pick(['site', 'tag', 'role', 'tenant', 'region', 'vlan', 'platform']), { name: this.name() }),
      () => this.patch('address', { dns_name: `${this.name()}.${pick(['in', 'out'])}.example` }),
      () => this.patch('address', { assigned_object_type: 'dcim.interface', assigned_object_id: this.any('port') }),
      () => this.#delete(pick(['port', 'address', 'cable', 'prefix'])),
      () => this.#delete(pick(['port', 'address', 'cable', 'prefix'])),
      () => renew(...pick([['platform'], ['tag'], ['vlan', { vid: 9 }]])),
      () => this.#delete('device').then(() => this.#addDevice()),
    ];
    await pick(writes)();
  }

  async #mount(): Promise<void> {
    const { id, site } = await call(live, 'GET', `api/dcim/racks/${this.any('rack')}/`);
    await this.patch('device', { rack: id, site: site.id });
  }

  async #addDevice(): Promise<void> {
    const [device] = await this.add('device', [
      { name: this.name(), site: this.any('site'), role: this.any('role'), device_type: this.any('model') },
    ]);
    await this.add(
      'port',
      [1, 2, 3, 4].map(() => this.#port(device)),
    );
  }

  #port(device: number): object {
    return { device, name: this.name(), type: '1000base-t' };
  }

  #addAddress(): Promise<unknown> {
    const place = { assigned_object_type: 'dcim.interface', assigned_object_id: this.any('port') };
    return this.add('address', [
      {
        address: `100.99.${this.#random.below(4)}.${this.#names % 250}/16`,
        dns_name: `${this.name()}.in.example`,
        ...place,
      },
    ]);
  }

  async #delete(kind: Kind): Promise<void> {
    const id = this.any(kind);
    if (!id) return;
    await this.#write('DELETE', kind, [{ id }]);
    // Others may have gone with it.
    for (const each of new Set([kind, 'port', 'address'] as const)) {
      const { results } = await call(
        live,
        'GET',
        `api/${LISTS[each]}/?fields=id&limit=1000&id__gte=${Math.min(...this.ids[each], id)}`,
      );
      this.ids[each] = this.ids[each].filter((own) => results.some((row) => row.id === own));
    }
  }

  async #write(method: string, kind: Kind, rows: object[]): Promise<{ id: number }[]> {
    const { status, body } = await send(live, `api/${LISTS[kind]}/`, { method, body: JSON.stringify(rows) });
    if (status >= 300) return [];
    this.writes++;
    return Array.isArray(body) ? body : [];
  }
}
