import type { LiveClient } from 'netbox-ts/live';
import { type BenchRow, inUnit } from '../bench.js';
import { race, timed } from '../measure.js';
import { expectRows, warmClient } from '../netbox/client.js';

type Rows = Record<string, unknown>[];

interface Question {
  rows: number;
  joined(netbox: LiveClient): Promise<Rows>;
  /** The best steps that we know of with plain reads. */
  byHand(netbox: LiveClient): Promise<Rows>;
}

const fields = ['id', 'name'];
const idsOf = (rows: Rows): unknown[] => rows.map(({ id }) => id);
const idsAt = async (netbox: LiveClient, type: string, filters: Record<string, unknown>): Promise<unknown[]> =>
  idsOf(await netbox.getAll(type, { filters, fields: ['id'] }));
const sites = { name__isw: 'site-1' };

const QUESTIONS: Record<string, Question> = {
  'ports at some sites': {
    rows: 22_000,
    joined: (netbox) => netbox.getAll('dcim.interface', { filters: { device: { site: sites } }, fields }),
    byHand: async (netbox) =>
      netbox.getAll('dcim.interface', { filters: { site_id: await idsAt(netbox, 'dcim.site', sites) }, fields }),
  },
  'ports of some devices': {
    rows: 22_220,
    joined: (netbox) => netbox.getAll('dcim.interface', { filters: { device: { serial__isw: 'SN1' } }, fields }),
    byHand: async (netbox) =>
      netbox.getAll('dcim.interface', {
        filters: { device_id: await idsAt(netbox, 'dcim.device', { serial__isw: 'SN1' }) },
        fields,
      }),
  },
  "a site's ports without an address": {
    rows: 1900,
    joined: (netbox) =>
      netbox.getAll('dcim.interface', { filters: { site: 'site-7', ip_addresses: { none: {} } }, fields }),
    async byHand(netbox) {
      const ports = await netbox.getAll('dcim.interface', { filters: { site: 'site-7' }, fields });
      const filters = { assigned_object_type: 'dcim.interface', assigned_object_id: idsOf(ports) };
      const addresses = await netbox.getAll('ipam.ipaddress', { filters, fields: ['assigned_object_id'] });
      const used = new Set(addresses.map((address) => address.assigned_object_id));
      return ports.filter(({ id }) => !used.has(id));
    },
  },
  'either of two conditions': {
    rows: 1411,
    joined: (netbox) =>
      netbox.getAll('dcim.device', { filters: { OR: [{ serial__isw: 'SN1' }, { id__gt: 4700 }] }, fields }),
    async byHand(netbox) {
      const both = await Promise.all(
        [{ serial__isw: 'SN1' }, { id__gt: 4700 }].map((filters) => netbox.getAll('dcim.device', { filters, fields })),
      );
      return [...new Map(both.flat().map((row) => [row.id, row])).values()];
    },
  },
  'devices with their sites': {
    rows: 5000,
    joined: (netbox) => netbox.getAll('dcim.device', { fields, include: { site: { fields: ['time_zone'] } } }),
    async byHand(netbox) {
      const [devices, all] = await Promise.all([
        netbox.getAll('dcim.device', { fields: [...fields, 'site'] }),
        netbox.getAll('dcim.site', { fields: ['id', 'time_zone'] }),
      ]);
      const byId = new Map(all.map((site) => [site.id, site]));
      return devices.map((device) => ({ ...device, site: byId.get((device.site as Rows[number]).id) }));
    },
  },
};

export const joins: BenchRow = async (bench) => {
  const netbox = await warmClient(await bench.netbox());
  const result: Awaited<ReturnType<BenchRow>> = { figures: {}, verdicts: [] };
  for (const [name, { rows, joined, byHand }] of Object.entries(QUESTIONS)) {
    const contender = (read: Question['joined']) => timed(async () => expectRows(await read(netbox), rows));
    const seconds = await race({ joined: contender(joined), byHand: contender(byHand) }, bench.rounds);
    Object.assign(result.figures, inUnit('s', { [name]: seconds.joined, [`${name}, by hand`]: seconds.byHand }));
    result.verdicts.push({ what: `${name}, over by hand`, value: seconds.joined / seconds.byHand, atMost: 1.2 });
  }
  return result;
};
