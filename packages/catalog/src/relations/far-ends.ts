import type { Catalog, CatalogType } from '../catalog.js';
import type { Relation } from '../relations.js';

const PANELS = ['dcim.frontport', 'dcim.rearport'];
const CIRCUIT = 'circuits.circuittermination';
const NETWORKS = ['circuits.providernetwork', 'circuits.virtualcircuittermination'];
const CONSOLES = ['dcim.consoleport', 'dcim.consoleserverport'];

/** What a cable can join each type to. */
function peersOf(label: string): string[] {
  if (label === 'dcim.powerport') return ['dcim.poweroutlet', 'dcim.powerfeed'];
  if (label.startsWith('dcim.power')) return ['dcim.powerport'];
  if (CONSOLES.includes(label)) return [...CONSOLES, ...PANELS];
  return ['dcim.interface', ...PANELS, CIRCUIT, ...(PANELS.includes(label) ? CONSOLES : [])];
}

/** The fields that hold what is at the other end of a port's cable, or of its whole path, as relations. */
export function farEnds({ types }: Catalog, holder: string): Relation[] {
  const { fields } = types[holder] as CatalogType;
  // A patch panel can join a data port to a console port.
  const endpoints = holder.startsWith('dcim.power')
    ? peersOf(holder)
    : ['dcim.interface', ...CONSOLES, CIRCUIT, ...NETWORKS];
  const reach = {
    link_peers: peersOf(holder),
    cable_peer: peersOf(holder),
    connected_endpoints: endpoints,
    connected_endpoint: endpoints,
  };
  return Object.entries(reach).flatMap(([name, targets]): Relation | [] => {
    const typeField = `${name}_type`;
    if (!(name in fields && typeField in fields)) return [];
    const isList = name.endsWith('s');
    const links = targets
      .filter((target) => target in types)
      .map((target) => ({ holder, target, field: name, typeField, isList, isFarEnd: true }) as const);
    return { name, direction: 'forward', toMany: isList, links, typeField };
  });
}
