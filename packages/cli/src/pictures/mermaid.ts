import { type Box, type Drawing, type Edge, type Group, oneLine } from './drawing.js';

const LINES: Record<Edge['style'], string> = { plain: '---', thick: '===', dashed: '-.-', dotted: '-.-' };

/** Mermaid's flowchart language. It has no ports, so those are named on the links. */
export function mermaidOf({ top, edges }: Drawing): string {
  return `flowchart LR\n${[...linesOf(top), ...edges.map(edgeLine)].map((line) => `  ${line}\n`).join('')}`;
}

function linesOf({ boxes, groups }: Group): string[] {
  const framed = groups.flatMap((group) => [
    `subgraph ${group.key} ["${text(group.title)}"]`,
    ...linesOf(group).map((line) => `  ${line}`),
    'end',
  ]);
  return [...boxes.flatMap(boxLines), ...framed];
}

function boxLines({ key, title, subtitle, fill, ink, isNeighbour }: Box): string[] {
  return [
    `${key}["${text(title)}${subtitle && `<br/>${text(subtitle)}`}"]`,
    `style ${key} fill:${fill},color:${ink}${isNeighbour ? ',stroke-dasharray:4' : ''}`,
  ];
}

function edgeLine({ from, to, label, style }: Edge, at: number): string {
  const ports = [from.port, to?.port]
    .flatMap((port) => port ?? [])
    .map(text)
    .join(' ↔ ');
  return `${from.box.key} ${LINES[style]}|"${[ports, label && text(label)].filter(Boolean).join('<br/>')}"| ${to?.box.key ?? `loose${at}((" "))`}`;
}

/** Mermaid reads Markdown, HTML, icons and its own directives in a label, so every sign that could start one is a code. */
function text(name: string): string {
  return (
    oneLine(name)
      .replace(/^[-+\d]+(?=[.)]? )|[^\p{L}\p{N} ,./-]/gu, (signs) =>
        [...signs].map((sign) => `#${sign.codePointAt(0)};`).join(''),
      )
      .trim() || '#160;'
  );
}
