// Holds a topology against the server's own trace of every port, on either product.
import type { Link, LiveClient } from 'netbox-ts/live';
import { expect } from 'vitest';
import { call, type Server } from '../netbox/api.js';

const ENDPOINTS = {
  'dcim.interface': ['data', 'interfaces'],
  'dcim.consoleport': ['console', 'console-ports'],
  'dcim.consoleserverport': ['console', 'console-server-ports'],
  'dcim.powerport': ['power', 'power-ports'],
  'dcim.poweroutlet': ['power', 'power-outlets'],
};
const ENDS = /\/(interfaces|console-ports|console-server-ports|power-\w+|provider-networks)\//;

export interface Traced {
  type: string;
  id: unknown;
  device: unknown;
  /** The ids of the far ends. None for a path that is not complete. */
  far: unknown[];
  cables: unknown[];
  /** The ids of every device and circuit on the way. */
  owners: unknown[];
}

/** One request for each linked port. A trace that goes on through a bridge is cut where it first arrives. */
export async function traces(server: Server, netbox: LiveClient, device: object): Promise<Traced[]> {
  const found: Traced[] = [];
  for (const [type, [, list]] of Object.entries(ENDPOINTS)) {
    const isWireless = type === 'dcim.interface' && netbox.product === 'netbox';
    const fields = ['id', 'device', 'cable', ...(isWireless ? ['wireless_link'] : [])];
    const ports = (await netbox.getAll(type, { filters: { device }, fields })).filter(
      (port) => port.cable || port.wireless_link,
    );
    const tracing = ports.map(async ({ id, device: own }) => {
      const all = (await call(server, 'GET', `api/dcim/${list}/${id}/trace/`)).map((hop) =>
        hop.map((part) => [part ?? []].flat()),
      );
      const arrives = all.findIndex(([, , far]) => far.some(({ url }) => ENDS.test(url)));
      const hops = arrives < 0 ? all : all.slice(0, arrives + 1);
      const cables = hops.flatMap(([, links]) =>
        links.filter(({ url }) => url.includes('/cables/')).map((cable) => cable.id),
      );
      const owners = hops
        .flatMap(([near, , far]) => [...near, ...far])
        .flatMap((port) => (port.device ?? port.circuit)?.url ?? []);
      return {
        type,
        id,
        device: own.id,
        far: arrives < 0 ? [] : hops.at(-1)[2].map((end) => end.id),
        cables,
        owners,
        hops: hops.length,
      };
    });
    found.push(...(await Promise.all(tracing)).filter(({ hops }) => hops > 0));
  }
  return found;
}

const sorted = (ids: unknown[]): unknown[] => ids.toSorted();
const idsOf = (ends: Link['a']): unknown[] => ends.map(({ id }) => id);

/** Gives the links of all kinds. */
export async function expectAgreement(netbox: LiveClient, devices: object, all: Traced[]): Promise<Link[]> {
  const links: Link[] = [];
  for (const kind of ['data', 'console', 'power']) links.push(...(await netbox.topology({ devices, kind })).links);
  for (const { type, id, far, cables } of all) {
    const has = (ends: Link['a']): boolean => ends.some((end) => end.type === type && end.id === id);
    const own = links.filter(({ a, b }) => has(a) || has(b));
    const what = `${type} ${id}: ${JSON.stringify(own.map(({ a, b, end }) => [idsOf(a), idsOf(b), end]))} for ${far}`;
    expect(own.length, what).toBeGreaterThan(0);
    // The server shows one cable for each hop, and on Nautobot one lane of a breakout.
    expect(
      own.flatMap((link) => link.cables),
      what,
    ).toEqual(expect.arrayContaining(cables));
    const ends = own
      .flatMap(({ a, b }) => (has(a) ? b : a))
      .filter((end) => end.type !== 'circuits.circuittermination');
    const [only] = own;
    if (own.length === 1 && has(only.a) && only.b.every((end) => !end.type.startsWith('circuits.circuit'))) {
      if (netbox.product === 'netbox' || far.length > 0) expect(sorted(idsOf(ends)), what).toEqual(sorted(far));
      if (!only.isBreakout && only.a.length === 1) expect(only.cables, what).toEqual(cables);
    } else expect(idsOf(ends), what).toEqual(expect.arrayContaining(far));
  }
  const pairs = links.flatMap(({ a, b }) =>
    a.flatMap((one) =>
      b.map((other) =>
        [one, other]
          .map((end) => end.type + end.id)
          .sort()
          .join(),
      ),
    ),
  );
  expect(new Set(pairs).size, 'each link once').toBe(pairs.length);
  return links;
}
