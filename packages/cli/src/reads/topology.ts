import { endsText, notesOn } from '@netbox-ts/shared/links';
import { refuse } from '@netbox-ts/shared/refuse';
import type { Topology } from 'netbox-ts/live';
import type { PICTURES } from '../output/format.js';
import { dotOf, svgOf } from '../pictures/dot.js';
import { drawingOf } from '../pictures/drawing.js';
import { mermaidOf } from '../pictures/mermaid.js';
import type { Read } from './read.js';

export interface TopologyFlags {
  kind?: 'data' | 'power' | 'console';
  view?: 'paths' | 'cables';
  format?: string;
}

/** Beyond this, a picture is too large to read, and its layout can take many minutes. */
const MOST_LINKS_IN_SVG = 2000;

export async function topology(
  read: Read,
  words: readonly string[],
  { kind, view, format }: TopologyFlags,
): Promise<void> {
  const { netbox, output, signal } = read;
  const devices = await read.filters('dcim.device', words);
  const answer = await netbox.topology({ devices, kind, view, signal, onProgress: output.progress.onProgress });
  read.warnOf(answer);
  const { nodes, links } = answer;
  if (format === 'json') return output.value({ nodes, links });
  if (format === 'mermaid' || format === 'dot' || format === 'svg') return output.text(await picture(answer, format));
  if (!output.isFlat) return output.rows(links.map((link) => ({ ...link })));
  const rows = links.map((link) => ({
    a: endsText(link.a),
    b: endsText([...link.b, ...link.stopsAt]),
    via: link.via.map(({ name }) => name).join(', '),
    cables: link.cables.join(' '),
    notes: notesOn(link).join(', '),
  }));
  await output.rows(rows, { columns: ['a', 'b', 'via', 'cables', 'notes'], wrapped: ['a', 'b', 'via', 'notes'] });
}

async function picture(answer: Topology<number | string>, format: (typeof PICTURES)[number]): Promise<string> {
  if (format === 'svg' && answer.links.length > MOST_LINKS_IN_SVG) {
    const reason = `There are ${answer.links.length} links, and an SVG takes ${MOST_LINKS_IN_SVG}.`;
    refuse('--format', reason, 'Add filters, or use --format dot and lay it out yourself.', 'The picture was refused.');
  }
  const drawing = drawingOf(answer);
  return { mermaid: mermaidOf, dot: dotOf, svg: svgOf }[format](drawing);
}
