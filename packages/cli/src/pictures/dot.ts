import { type Box, type Drawing, type Edge, type End, type Group, oneLine } from './drawing.js';

const FONT = 'fontname="Helvetica"';
const STYLES: Record<Edge['style'], string> = {
  plain: '',
  thick: ' penwidth=2.5',
  dashed: ' style=dashed',
  dotted: ' style=dotted penwidth=2',
};
/** For a site, and for a rack in it. */
const FRAMES = ['fillcolor="#f3f6fa" color="#8a9bb0" fontsize=15', 'fillcolor="#ffffff" color="#b8c2cf" fontsize=12'];

/** Graphviz's language. Each box is a table with a row for each port, so the names of ports never lie over each other. */
export function dotOf({ top, edges }: Drawing): string {
  return `graph topology {
  graph [rankdir=LR nodesep=0.2 ranksep=0.6 newrank=true pad=0.2 ${FONT}]
  node [shape=plain fontsize=11 ${FONT}]
  edge [color="#44546a" fontcolor="#44546a" fontsize=9 ${FONT}]
${[...linesOf(top, 0), ...rightwards(edges).flatMap(edgeLines)].map((line) => `  ${line}\n`).join('')}}
`;
}

function linesOf({ boxes, groups }: Group, depth: number): string[] {
  const framed = groups.flatMap((group) => [
    `subgraph cluster_${group.key} {`,
    ...[
      `graph [label=<${text(group.title)}> labeljust=l style="rounded,filled" ${FRAMES[depth]}]`,
      ...linesOf(group, depth + 1),
    ].map((line) => `  ${line}`),
    '}',
  ]);
  return [...boxes.map(boxLine), ...framed];
}

function boxLine({ key, title, subtitle, fill, ink, isNeighbour, ports }: Box): string {
  const small = subtitle && `<br/><font point-size="9">${text(subtitle)}</font>`;
  const head = `<tr><td bgcolor="${fill}" cellpadding="5"><font color="${ink}">${text(title)}${small}</font></td></tr>`;
  const rows = ports.map(
    (port, at) => `<tr><td port="p${at}" bgcolor="#ffffff"><font point-size="9">${text(port)}</font></td></tr>`,
  );
  const frame = isNeighbour ? 'border="1" style="dashed" color="#8a9bb0"' : 'border="1" color="#44546a"';
  return `${key} [label=<<table ${frame} cellborder="0" cellspacing="0" cellpadding="2">${head}${rows.join('')}</table>>]`;
}

/** Graphviz puts the start of an edge on the left. Going outward from the busiest box keeps a tree a tree. */
function rightwards(edges: readonly Edge[]): Edge[] {
  const neighbours = new Map<Box, Set<Box>>();
  for (const { from, to = from } of edges)
    for (const [one, other] of [
      [from, to],
      [to, from],
    ] as const)
      neighbours.set(one.box, (neighbours.get(one.box) ?? new Set()).add(other.box));
  const order = new Map<Box, number>();
  for (const [start] of [...neighbours].sort(([, a], [, b]) => b.size - a.size)) {
    const reached = new Set(order.has(start) ? [] : [start]);
    for (const box of reached) {
      order.set(box, order.size);
      for (const next of neighbours.get(box) ?? []) reached.add(next);
    }
  }
  const place = ({ box }: End): number => order.get(box) ?? 0;
  return edges.map((edge) =>
    edge.to && place(edge.to) < place(edge.from) ? { ...edge, from: edge.to, to: edge.from } : edge,
  );
}

function edgeLines({ from, to, label, style, isComplete }: Edge, at: number): string[] {
  const spot = ({ box, port }: End, side: string): string =>
    `${box.key}${port === undefined ? '' : `:p${box.ports.indexOf(port)}`}:${side}`;
  const look =
    `${label && `label=<${text(label)}>`}${STYLES[style]}${isComplete ? '' : ' color="#c62828" fontcolor="#c62828"'}`.trim();
  const line = `${spot(from, 'e')} -- ${to ? spot(to, to.box === from.box ? 'e' : 'w') : `loose${at}`}${look && ` [${look}]`}`;
  return to ? [line] : [`loose${at} [shape=point color="#c62828"]`, line];
}

/** Graphviz reads a backslash as the start of a placeholder even here, and cannot lay out a label without text. */
function text(name: string): string {
  return (
    oneLine(name)
      .replaceAll('\\', '\\\\')
      .replace(/[&<>"'[\]]/g, (sign) => `&#${sign.charCodeAt(0)};`)
      .trim() || '&#160;'
  );
}

export async function svgOf(drawing: Drawing): Promise<string> {
  const { instance } = await import('@viz-js/viz');
  return (await instance()).renderString(dotOf(drawing), { format: 'svg' });
}
