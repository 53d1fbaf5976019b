import { type Box, type Drawing, type Edge, type End, type Group, oneLine } from './drawing.js';

/** Graphviz knows this font's widths, and few fonts that a browser may take in its place are wider. */
const FONT = 'fontname="DejaVu Sans"';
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
  const places = placesOf(edges);
  const lines = [
    ...linesOf(top, 0),
    ...top.groups.flatMap((site) => columnOfLoose(site, places)),
    ...edges.map((edge) => rightwards(edge, places)).flatMap(edgeLines),
  ];
  return `graph topology {
  graph [rankdir=LR nodesep=0.2 ranksep=0.6 newrank=true pad=0.2 ${FONT}]
  node [shape=plain fontsize=11 ${FONT}]
  edge [color="#44546a" fontcolor="#44546a" fontsize=9 ${FONT}]
${lines.map((line) => `  ${line}\n`).join('')}}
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

/** The linked boxes from left to right. A core, which joins many boxes that join others, comes first. */
function placesOf(edges: readonly Edge[]): Map<Box, number> {
  const neighbours = new Map<Box, Set<Box>>();
  const meet = (one: Box, other: Box): unknown => neighbours.set(one, (neighbours.get(one) ?? new Set()).add(other));
  for (const { from, to = from } of edges) {
    meet(from.box, to.box);
    meet(to.box, from.box);
  }
  const weights = [...neighbours].map(([box, { size }]) => {
    const onward = [...(neighbours.get(box) ?? [])].filter((other) => (neighbours.get(other)?.size ?? 0) > 1);
    return { box, weight: size > 1 ? onward.length * neighbours.size + size : 0 };
  });
  return new Map(weights.sort((a, b) => b.weight - a.weight).map(({ box }, at) => [box, at]));
}

/** Graphviz puts the start of an edge on the left. */
function rightwards(edge: Edge, places: ReadonlyMap<Box, number>): Edge {
  const { from, to } = edge;
  return to && Number(places.get(to.box)) < Number(places.get(from.box)) ? { ...edge, from: to, to: from } : edge;
}

/** Left alone, boxes without a link go to the first column, and stretch their site across the links of the others. */
function columnOfLoose({ boxes, groups }: Group, places: ReadonlyMap<Box, number>): string[] {
  const all = [...boxes, ...groups.flatMap((rack) => rack.boxes)];
  const [first] = all.filter((box) => places.has(box)).sort((a, b) => Number(places.get(a)) - Number(places.get(b)));
  const loose = all.filter((box) => !places.has(box));
  return first && loose.length > 0 ? [`{ rank=same ${[first, ...loose].map(({ key }) => key).join(' ')} }`] : [];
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
  const svg = (await instance()).renderString(dotOf(drawing), { format: 'svg' });
  return svg.replaceAll('font-family="DejaVu Sans"', 'font-family="DejaVu Sans,Verdana,sans-serif"');
}
