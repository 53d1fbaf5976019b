import { IPAM } from '../known.js';
import type { Seeder } from '../seeder.js';

export async function seedNumbering(seed: Seeder): Promise<void> {
  await seed.create('ipam.rir', { 'Private use': { is_private: true }, Documentation: {}, Benchmarking: {} });
  await seed.create('ipam.role', { Production: { weight: 100 }, Management: { weight: 200 }, Guest: {} });
  await seed.create('ipam.asnrange', {
    campus: { ...IPAM.asnRange, rir: '@rir:Private use' },
    'Example ASNs': { start: 64496, end: 64511, rir: '@rir:Documentation' },
    'Four-byte ASNs': { start: 4200000000, end: 4200000099, rir: '@rir:Private use' },
  });
  await seed.create('ipam.asn', {
    campus: { asn: 65001, rir: '@rir:Private use', role: '@role:Production' },
    example: { asn: 64500, rir: '@rir:Documentation', role: '@role:Management' },
    fourByte: { asn: 4200000000, rir: '@rir:Private use' },
    carrier: { asn: 64501, rir: '@rir:Documentation' },
  });
  await seed.create('ipam.aggregate', {
    private: { prefix: '10.0.0.0/8', rir: '@rir:Private use', date_added: '2021-04-02' },
    ipv6: { prefix: '2001:db8::/32', rir: '@rir:Documentation', date_added: '2023-09-15' },
    benchmarking: { prefix: '198.18.0.0/15', rir: '@rir:Benchmarking' },
  });
  await seed.create('ipam.routetarget', { '65000:100': {}, '65000:200': {}, '64500:300': {} });
  await seed.create('ipam.vrf', {
    blue: { ...IPAM.vrf, import_targets: ['@routetarget:65000:100'], export_targets: ['@routetarget:65000:200'] },
    green: {
      name: 'Green',
      rd: '64500:2',
      enforce_unique: false,
      import_targets: ['@routetarget:65000:200'],
      export_targets: ['@routetarget:65000:100'],
    },
    grey: { name: IPAM.vrfWithoutRd },
  });
}
