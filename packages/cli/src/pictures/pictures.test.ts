import { expect, test } from 'vitest';
import { svgOf } from './dot.js';
import { drawingOf } from './drawing.js';
import { mermaidOf } from './mermaid.js';

function drawingWith(name: string) {
  const place = { id: 1, name };
  const nodes = [1, 2].map((id) => ({
    type: 'dcim.device',
    id,
    name,
    matches: id === 1,
    site: place,
    rack: place,
    role: { ...place, color: '000080' },
  }));
  const [a, b] = nodes.map((node) => [{ type: 'dcim.interface', id: node.id, name, node }]);
  const link = {
    a,
    b,
    end: 'complete',
    stopsAt: [],
    via: [{ type: 'dcim.device', id: 3, name }],
    status: 'connected',
    wirelessLink: null,
  };
  return drawingOf({ nodes, links: [link, { ...link, b: [], stopsAt: a, end: 'open', via: [] }] });
}

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"' };
const NAMES = [
  '<script>alert(1)</script>',
  'a"] --> b["c',
  'C:\\N\\G\\',
  '&amp; &#60; #quot; & co',
  '%%{init: {}}%%',
  '`**bold**` fa:fa-car $$x$$',
  '1. Zürich 東京',
  '}> ]; n0 -- n1 [x=<',
];

test.each(NAMES)('%s stays text in an SVG', async (name) => {
  const svg = await svgOf(drawingWith(name));
  const decoded = [...svg.matchAll(/<text[^>]*>([^<]*)</g)].map(([, text]) =>
    text.replace(/&(?:#(\d+)|(\w+));/g, (_, code, word) => (code ? String.fromCodePoint(code) : ENTITIES[word])),
  );
  // The site, the rack, and each device's name, role and port.
  expect(decoded.filter((text) => text === name)).toHaveLength(8);
  expect(svg).not.toContain('<script');
});

test.each(NAMES)('%s stays text in Mermaid', (name) => {
  const [, label] = /subgraph g0 \["(.*)"\]/.exec(mermaidOf(drawingWith(name)));
  expect(label.replace(/#\d+;/g, '')).toMatch(/^(?!\d+\. )[\p{L}\p{N} ,./-]*$/u);
  expect(label.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code))).toBe(name);
});

test.each(['', ' ', 'two\nlines\u0000\u001b'])('the name %j can be drawn', async (name) => {
  expect(await svgOf(drawingWith(name))).toMatch(/ends nowhere/);
});

test('nothing is an empty picture', async () => {
  expect(await svgOf(drawingOf({ nodes: [], links: [] }))).toContain('<svg');
});
