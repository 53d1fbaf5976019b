import type { Id } from '../../../base/records.js';
import type { AffectedDevice, Power } from '../../../methods/types/cabling.js';
import { Grid } from './grid.js';
import { DEVICE, distinct, FEED, flatAll, INLET, keyOf, type Port, type Ref } from './parts.js';
import type { Plant } from './plant.js';
import type { Reach } from './reach.js';

/** How a failure spreads by power cables and device bays. */
export class Failure {
  readonly grid = new Grid();
  /** The keys of the subjects, and of the devices that go down with them. */
  readonly failed: Set<string>;
  readonly #inlets = new Map<string, readonly Port[]>();
  readonly #parents = new Map<string, Ref>();

  constructor(
    readonly subjects: readonly Ref[],
    readonly reach: Reach,
  ) {
    this.failed = new Set(subjects.map(keyOf));
  }

  /** Reads where these devices and their parents get their power. Only then can they be judged. */
  async include(plant: Plant, devices: readonly Ref[]): Promise<void> {
    const inlets: Port[][] = [];
    for (let level = devices; level.length > 0; ) {
      const fresh = distinct(level.filter((device) => !this.#inlets.has(keyOf(device))));
      level = await flatAll(fresh, async (device) => {
        const [own, parent] = await Promise.all([plant.portsOf(device, INLET), plant.parentOf(device)]);
        this.#inlets.set(keyOf(device), own);
        inlets.push(own);
        if (parent) this.#parents.set(keyOf(device), parent);
        return parent ? [parent] : [];
      });
    }
    await this.grid.add(plant, [...inlets.flat(), ...this.reach.supplies]);
  }

  /** A device that goes down takes its bays and outlets along, so this goes on until no further one does. */
  spread(): void {
    for (let size = -1; size !== this.failed.size; ) {
      size = this.failed.size;
      for (const device of this.reach.devices) {
        const parent = this.#parentOf(device);
        if (this.powerOf(device) === 'lost' || (parent && this.has(parent))) this.failed.add(keyOf(device));
      }
    }
  }

  has(ref: Ref): boolean {
    return this.failed.has(keyOf(ref));
  }

  inletsOf(device: Ref): readonly Port[] {
    return this.#inlets.get(keyOf(device)) ?? [];
  }

  /** A child device without a supply of its own has its parent's. */
  powerOf(device: Ref, children: readonly Ref[] = []): Power {
    const failed = { has: (key: string) => key !== keyOf(device) && this.failed.has(key) };
    const own = this.grid.powerAt(this.inletsOf(device), failed);
    const parent = this.#parentOf(device);
    if (own !== 'unknown' || !parent || children.some(({ id }) => id === parent.id)) return own;
    return this.has(parent) ? 'lost' : this.powerOf(parent, [...children, device]);
  }

  /** What weakens the power of a device, or takes it down. Nothing if it stays as it was. */
  causeOf(device: Ref): AffectedDevice<Id>['cause'] | undefined {
    const parent = this.#parentOf(device);
    const isWeakened = /lost|degraded/.test(this.powerOf(device));
    const supply = isWeakened ? this.grid.weakenedSupply(this.inletsOf(device), this.failed) : undefined;
    if (parent && (this.has(parent) || (isWeakened && !supply))) return { type: DEVICE, id: parent.id, by: 'bay' };
    const { type, id } = supply?.type === FEED ? supply : (supply?.owner ?? device);
    return supply && { type, id, by: 'power' };
  }

  #parentOf(device: Ref): Ref | undefined {
    return this.#parents.get(keyOf(device));
  }
}
