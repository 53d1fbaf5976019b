import { NetBoxError } from '../../../base/netbox-error.js';
import { checkOptionKeys, refuse } from '../../../base/options.js';
import { type Id, idOf } from '../../../base/records.js';
import type { Backend } from '../../../engine/backend.js';
import type { AffectedDevice, AffectedMachine, CablingOptions, Impact } from '../../../methods/types/cabling.js';
import { typeIn } from '../../../query/names.js';
import { entryOf, grouped } from '../utilization/grouped.js';
import { CABLING_KEYS, onPlant, type PlantClass } from './call.js';
import { linkOf, named } from './describe.js';
import { Failure } from './failure.js';
import { machinesOn } from './machines.js';
import {
  CABLE,
  CIRCUIT,
  DEVICE,
  distinct,
  ENDPOINTS,
  FEED,
  FRONT,
  flatAll,
  idIn,
  keyOf,
  kindOf,
  PANEL,
  type Port,
  REAR,
  type Ref,
  TERMINATION,
} from './parts.js';
import type { Plant } from './plant.js';
import { reachOf } from './reach.js';
import { type Path, pathsAt, portsOn, statusOf, withoutRepeats } from './trace.js';

const SUBJECTS = [DEVICE, PANEL, FEED, CIRCUIT, CABLE];
const PORTS = [...Object.values(ENDPOINTS).flat(), FRONT, REAR];
const MOST_NAMES = 10;

type Cause = AffectedDevice<Id>['cause'];

export async function impactOf(
  backend: Backend,
  Product: PlantClass,
  name: unknown,
  given: unknown,
  options: CablingOptions = {},
): Promise<Impact<Id>> {
  checkOptionKeys(options, CABLING_KEYS, 'impact');
  const { label: type, fields } = typeIn(backend.typed, name);
  if (!SUBJECTS.includes(type))
    refuse('impact', [
      { key: 'objectType', reason: `It does not take ${type}.`, fix: `Give one of ${SUBJECTS.join(', ')}.` },
    ]);
  const ids = [given]
    .flat()
    .map(backend.checkId)
    .map((id) => (fields.get('id')?.kind === 'number' ? Number(id) : id));
  const subjects = distinct(ids.map((id) => ({ type, id })));
  return onPlant(backend, Product, options, async (plant) => {
    const rows = await Promise.all(subjects.map((subject) => plant.find(subject)));
    const missing = subjects.find((_, at) => !rows[at]);
    if (missing) throw new NetBoxError('not_found', `There is no ${type} ${missing.id} that this token can see.`);
    return assess(plant, subjects);
  });
}

async function assess(plant: Plant, subjects: readonly Ref[]): Promise<Omit<Impact<Id>, 'warnings'>> {
  const failure = new Failure(subjects, await reachOf(plant, subjects));
  const { reach } = failure;
  await failure.include(plant, reach.devices);
  failure.spread();
  const [paths, rackMates] = await Promise.all([brokenPaths(plant, failure), rackMatesOf(plant, failure)]);
  const neighbours = neighboursOn(paths, failure);
  const candidates = distinct([
    ...reach.devices,
    ...[...rackMates.keys(), ...neighbours.keys()].map((id) => ({ type: DEVICE, id })),
  ]);
  await failure.include(plant, candidates);

  const fates = new Map<Id, AffectedMachine['power']>();
  const listed = candidates.flatMap((device) => {
    const { id } = device;
    const [power, isDown] = [failure.powerOf(device), failure.has(device)];
    const byPower = failure.causeOf(device) ?? (power === 'unknown' ? rackMates.get(id) : undefined);
    if (isDown || (byPower && power !== 'kept')) fates.set(id, isDown || power === 'kept' ? 'lost' : power);
    const cause = byPower ?? neighbours.get(id)?.cause;
    const isSubject = subjects.some((subject) => subject.type === DEVICE && subject.id === id);
    return cause && !isSubject ? { device, power, isDown, linksLost: neighbours.get(id)?.links ?? 0, cause } : [];
  });
  const [names, links, devices, virtualMachines, restsOn] = await Promise.all([
    Promise.all(subjects.map((subject) => named(plant, subject))),
    Promise.all(paths.map((path) => linkOf(plant, path))),
    Promise.all(
      listed.map(async ({ device, ...rest }) => ({ id: device.id, name: (await named(plant, device)).name, ...rest })),
    ),
    machinesOn(plant, fates),
    assumptions(
      plant,
      failure,
      listed.map(({ device }) => device),
    ),
  ]);
  return { subjects: names, links, devices, virtualMachines, restsOn };
}

/** The links that lose a cable, a port's device or circuit, or the power that they carry. */
async function brokenPaths(plant: Plant, failure: Failure): Promise<Path[]> {
  const { subjects, reach, grid, failed } = failure;
  const dead = reach.devices.flatMap((device) =>
    failure.inletsOf(device).filter((port) => grid.goesDead(port, failed)),
  );
  const areDead = new Set(dead.map(keyOf));
  const ports = await flatAll(
    distinct([...subjects, ...reach.devices.filter((device) => failure.has(device))]),
    async (ref) => {
      if (ref.type === CABLE) return Promise.all((await plant.cable(ref.id)).plugs.map((plug) => plant.port(plug)));
      if (ref.type === FEED) return [await plant.port(ref)];
      return flatAll({ [PANEL]: [FEED], [CIRCUIT]: [TERMINATION] }[ref.type] ?? PORTS, (label) =>
        plant.portsOf(ref, label),
      );
    },
  );
  const breaks = (path: Path): boolean =>
    path.cables.some(({ id }) => failure.has({ type: CABLE, id })) ||
    portsOn(path).some((port) => failure.has(port) || failure.has(port.owner) || areDead.has(keyOf(port)));
  // A circuit with one termination, as to the internet, leads out of the records and is a link all the same.
  const isLink = ({ end, last }: Path): boolean => end === 'complete' || last.some(({ type }) => type === TERMINATION);
  const first = (await pathsAt(plant, [...dead, ...ports])).filter(isLink);
  // One lane of a breakout can break alone, so each is traced from its own end too.
  const lanes = await pathsAt(
    plant,
    first.flatMap(({ last }) => (last.length > 1 ? last : [])),
  );
  return withoutRepeats([...first, ...lanes.filter(isLink)].flatMap(byOwners), 'lanes').filter(breaks);
}

/** A path whose end lies on several devices, as one for each. */
function byOwners(path: Path): Path[] {
  const [near = [], far = []] = [path.origins, path.last].map((end) => [
    ...grouped(end, ({ owner }) => keyOf(owner)).values(),
  ]);
  return near.flatMap((origins) => far.map((last) => ({ ...path, origins, last })));
}

/** By the id of each device at an end of a broken path: what breaks the first, and how many are working data or console links. */
function neighboursOn(paths: readonly Path[], failure: Failure): Map<Id, { cause: Cause; links: number }> {
  const neighbours = new Map<Id, { cause: Cause; links: number }>();
  for (const path of paths) {
    const onIt = [
      ...path.cables.map(({ id }) => ({ type: CABLE, id })),
      ...portsOn(path).flatMap((port) => [port, port.owner]),
    ];
    for (const device of distinct([...path.origins, ...path.last].map(({ owner }) => owner)).filter(
      ({ type }) => type === DEVICE,
    )) {
      const { type, id } =
        onIt.find((ref) => keyOf(ref) !== keyOf(device) && failure.has(ref)) ?? (failure.subjects[0] as Ref);
      const own = entryOf(neighbours, device.id, () => ({ cause: { type, id, by: 'link' as const }, links: 0 }));
      if (kindOf(path.origins[0] as Port) !== 'power' && statusOf(path) === 'connected') own.links++;
    }
  }
  return neighbours;
}

/** The devices in the racks of the feeds and PDUs that go dead. One whose power is not cabled may well hang on those. */
async function rackMatesOf(plant: Plant, { reach, grid, failed }: Failure): Promise<Map<Id, Cause>> {
  const dead = reach.supplies.filter((supply) => grid.goesDead(supply, failed));
  const mates = await flatAll(
    distinct(dead.map((supply) => (supply.type === FEED ? supply : supply.owner))),
    async ({ type, id }) => {
      const rack = idIn((await plant.row({ type, id })).rack);
      const rows =
        rack === undefined ? [] : await plant.below({ owner: 'dcim.rack', label: DEVICE, via: 'rack' }, rack);
      return rows.map((row) => [idOf(row), { type, id, by: 'rack' }] as const);
    },
  );
  return new Map(mates);
}

async function assumptions(plant: Plant, failure: Failure, devices: readonly Ref[]): Promise<string[]> {
  const left = devices
    .flatMap((device) => failure.inletsOf(device))
    .flatMap((port) => failure.grid.sourcesOf(port, failure.failed));
  const unfed = await Promise.all(
    distinct(left.filter(({ type }) => type !== FEED).map(({ owner }) => owner)).map((pdu) => named(plant, pdu)),
  );
  const names =
    unfed
      .slice(0, MOST_NAMES)
      .map(({ name }) => name)
      .join(', ') + (unfed.length > MOST_NAMES ? ` and ${unfed.length - MOST_NAMES} more` : '');
  return [
    `It goes by the cabling in ${plant.model.dialect.name}. Power flows through connected cables, active feeds and enabled outlets, and one live power port keeps a device up, whatever the load.`,
    'A device whose power ports lead to no supply is unknown. Such devices are listed where they share a rack with a supply that goes dead, or lose a link.',
    ...(unfed.length > 0 ? [`Outlets of ${names} are taken to stay live, though nothing says what feeds them.`] : []),
  ];
}
