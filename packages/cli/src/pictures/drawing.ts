import { type AnyLink, notesOn } from '@netbox-ts/shared/links';
import type { LinkEnd, Topology, TopologyNode } from 'netbox-ts/live';

/* What a picture shows, whichever language draws it. Names appear only as labels, and never in an identifier. */

type Id = number | string;
type Node = TopologyNode<Id>;

export interface Box {
  readonly key: string;
  readonly title: string;
  readonly subtitle: string;
  readonly fill: string;
  readonly ink: string;
  readonly isNeighbour: boolean;
  /** The names of its linked ports, in their natural order. */
  readonly ports: readonly string[];
}

export interface Group {
  readonly key: string;
  readonly title: string;
  readonly boxes: Box[];
  readonly groups: Group[];
}

export interface End {
  readonly box: Box;
  /** Absent where the link ends at the box itself. */
  readonly port: string | undefined;
}

export interface Edge {
  readonly from: End;
  /** Absent for a cable whose other end is loose. */
  readonly to: End | undefined;
  readonly label: string;
  readonly style: 'plain' | 'thick' | 'dashed' | 'dotted';
  readonly isComplete: boolean;
}

export interface Drawing {
  /** What is at no site, and the sites. */
  readonly top: Group;
  readonly edges: readonly Edge[];
}

const KINDS: Readonly<Record<string, string>> = {
  'dcim.powerpanel': 'power panel',
  'circuits.circuit': 'circuit',
  'circuits.providernetwork': 'provider network',
  'cloud.cloudnetwork': 'cloud network',
};
const NO_COLOUR = 'e0e0e0';
const natural = new Intl.Collator('en', { numeric: true }).compare;

export function drawingOf({ nodes, links }: Pick<Topology<Id>, 'nodes' | 'links'>): Drawing {
  const keyOf = ({ type, id }: { type: string; id: Id }): string => `${type} ${id}`;
  const portOf = ({ type, name, node }: LinkEnd<Id>): string | undefined => (type === node.type ? undefined : name);
  const ports = new Map(nodes.map((node) => [keyOf(node), new Set<string>()]));
  for (const end of links.flatMap(({ a, b, stopsAt }) => [...a, ...b, ...stopsAt]))
    if (end.type !== end.node.type) ports.get(keyOf(end.node))?.add(end.name);

  const top: Group = { key: 'g', title: '', boxes: [], groups: [] };
  const groups = new Map<string, Group>();
  const boxes = new Map<string, Box>();
  for (const [at, node] of nodes.toSorted((a, b) => natural(a.name, b.name)).entries()) {
    const box = boxOf(node, `n${at}`, [...(ports.get(keyOf(node)) ?? [])].sort(natural));
    boxes.set(keyOf(node), box);
    let group = top;
    for (const place of [node.site, node.rack].filter((each) => each !== null)) {
      const key = `${group.key} ${place.id}`;
      const inner = groups.get(key) ?? { key: `g${groups.size}`, title: place.name, boxes: [], groups: [] };
      if (!groups.has(key)) group.groups.push(inner);
      groups.set(key, inner);
      group = inner;
    }
    group.boxes.push(box);
  }

  const endOf = (end: LinkEnd<Id>): End => ({ box: boxes.get(keyOf(end.node)) as Box, port: portOf(end) });
  const edges = links.flatMap((link) => {
    const far = [...link.b, ...link.stopsAt].filter((end) => !link.a.some((own) => keyOf(own) === keyOf(end)));
    const passed = link.via.filter((node) => !far.some((end) => keyOf(end.node) === keyOf(node)));
    const label = [
      ...notesOn(link),
      ...(passed.length > 0 ? [`via ${passed.map(({ name }) => name).join(', ')}`] : []),
    ].join('; ');
    // Sides of equal size are drawn port by port. The data do not say more than that they share a cable.
    const pairs = link.a.flatMap((from, at) =>
      (far.length === link.a.length || far.length === 0 ? [far[at]] : far).map((to) => [from, to] as const),
    );
    return pairs.map(([from, to], at) => ({
      from: endOf(from),
      to: to && endOf(to),
      label: at === 0 ? label : '',
      style: styleOf(link),
      isComplete: link.end === 'complete',
    }));
  });
  return { top, edges };
}

function boxOf({ type, name, role, matches }: Node, key: string, ports: readonly string[]): Box {
  const fill = role?.color ?? NO_COLOUR;
  const [red = 0, green = 0, blue = 0] = [0, 2, 4].map((at) => Number.parseInt(fill.slice(at, at + 2), 16));
  const isDark = 0.299 * red + 0.587 * green + 0.114 * blue < 140;
  return {
    key,
    title: name,
    subtitle: role?.name ?? KINDS[type] ?? '',
    fill: `#${fill}`,
    ink: isDark ? '#ffffff' : '#111111',
    isNeighbour: !matches,
    ports,
  };
}

function styleOf({ status, wirelessLink, isTrunk }: AnyLink): Edge['style'] {
  if (status !== 'connected') return 'dashed';
  return wirelessLink !== null ? 'dotted' : isTrunk ? 'thick' : 'plain';
}

/** A name on one line, without the characters that XML cannot hold. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\u2028\u2029\uFFFE\uFFFF]+/gu, ' ');
}
