import type { Issue } from '../../../base/netbox-error.js';
import { checkOptionKeys, refuse } from '../../../base/options.js';
import { type Id, idOf } from '../../../base/records.js';
import { show } from '../../../base/show.js';
import type { Backend } from '../../../engine/backend.js';
import { readAll } from '../../../engine/call.js';
import type { LinkKind, Topology, TopologyOptions } from '../../../methods/types/cabling.js';
import { CABLING_KEYS, onPlant, type PlantClass } from './call.js';
import { linkOf, nodeOf } from './describe.js';
import {
  type Cable,
  DEVICE,
  distinct,
  ENDPOINTS,
  FRONT,
  flatAll,
  keyOf,
  kindOf,
  type Port,
  REAR,
  type Ref,
} from './parts.js';
import type { Plant } from './plant.js';
import { type Path, pathsAt, portsOn, withoutRepeats } from './trace.js';

type Options = TopologyOptions & { devices?: unknown };

export async function topologyOf(backend: Backend, Product: PlantClass, options: Options = {}): Promise<Topology<Id>> {
  checkOptionKeys(options, ['devices', 'kind', 'view', ...CABLING_KEYS], 'topology');
  const { kind = 'data', view = 'paths', devices: filters, onStep } = options;
  refuse('topology', [
    ...choiceIssues('kind', kind, Object.keys(ENDPOINTS)),
    ...choiceIssues('view', view, ['paths', 'cables']),
  ]);
  return onPlant(backend, Product, options, async (plant) => {
    const { signal, budget, warn } = plant.executor;
    const call = { type: DEVICE, options: { filters, fields: ['id'], signal, onStep }, budget };
    const devices = (await readAll(backend, call, { onWarning: warn })).map(
      (row): Ref => ({ type: DEVICE, id: idOf(row) }),
    );
    const matching = new Set(devices.map(keyOf));
    const isOwn = ({ owner }: Port): boolean => matching.has(keyOf(owner));
    const labels = [...ENDPOINTS[kind], ...(kind === 'power' ? [] : [FRONT, REAR])];
    const ports = await flatAll(devices, (device) => flatAll(labels, (label) => plant.portsOf(device, label)));
    const paths =
      view === 'paths' ? await endToEnd(plant, ports, kind, isOwn) : await cableByCable(plant, ports, kind, isOwn);
    const owners = paths.flatMap(({ origins, last }) => [...origins, ...last].map(({ owner }) => owner));
    const [nodes, links] = await Promise.all([
      Promise.all(distinct([...devices, ...owners]).map((node) => nodeOf(plant, node, matching.has(keyOf(node))))),
      Promise.all(paths.map(async (path) => ({ ...(await linkOf(plant, path)), kind }))),
    ]);
    return { nodes, links };
  });
}

async function endToEnd(
  plant: Plant,
  ports: readonly Port[],
  kind: LinkKind,
  isOwn: (port: Port) => boolean,
): Promise<Path[]> {
  const paths = await pathsAt(plant, ports);
  return withoutRepeats(
    paths.filter((path) => kindOf(path.origins[0] as Port) === kind && portsOn(path).some(isOwn)),
    'whole',
  );
}

/** Nothing says what a cable between two patch panels is for. It counts as data, and as console where such a path takes it. */
async function cableByCable(
  plant: Plant,
  ports: readonly Port[],
  kind: LinkKind,
  isOwn: (port: Port) => boolean,
): Promise<Path[]> {
  const cables = new Set(await flatAll(ports, async (port) => [(await plant.cableAt(port)) ?? []].flat()));
  const paths = kind === 'console' ? await endToEnd(plant, ports, kind, isOwn) : [];
  const onPaths = new Set(paths.flatMap((path) => path.cables));
  const isOfKind = (cable: Cable): boolean =>
    onPaths.has(cable) ||
    (kind === 'data'
      ? cable.plugs.every((plug) => kindOf(plug) === kind)
      : cable.plugs.some((plug) => kindOf(plug) === kind));
  const byCable = [...cables].filter(isOfKind).map(async (cable): Promise<Path> => {
    const sides = await Promise.all(
      ['a', 'b'].map((side) =>
        Promise.all(cable.plugs.filter((plug) => plug.side === side).map((plug) => plant.port(plug))),
      ),
    );
    const [origins = [], far = []] = sides[0]?.some(isOwn) ? sides : sides.reverse();
    return {
      origins,
      end: far.length > 0 ? 'complete' : 'open',
      last: far.length > 0 ? far : origins,
      cables: [cable],
      passed: [],
    };
  });
  const wireless = await pathsAt(
    plant,
    ports.filter(({ row }) => row.wireless_link && !row.cable),
  );
  return [...(await Promise.all(byCable)), ...withoutRepeats(wireless, 'whole')];
}

function choiceIssues(key: string, value: unknown, choices: readonly unknown[]): Issue[] {
  return choices.includes(value)
    ? []
    : [{ key, reason: `${show(value)} is not one of its choices.`, fix: `Give ${choices.join(' or ')}.` }];
}
