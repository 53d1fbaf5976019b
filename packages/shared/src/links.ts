import type { Link, LinkEnd } from 'netbox-ts/live';

export type AnyLink = Link<number | string>;

/** Ports with what they are on, as in `sw1:eth0,eth1`. */
export function endsText(ends: readonly LinkEnd<number | string>[]): string {
  const texts = ends.map(({ type, name, node }, at) => {
    if (type === node.type) return node.name;
    return ends[at - 1]?.node.id === node.id ? `,${name}` : `${at > 0 ? ' ' : ''}${node.name}:${name}`;
  });
  return texts.join('');
}

/** The words for whatever sets a link apart from a plain, working cable. */
export function notesOn({ status, wirelessLink, isBreakout, isTrunk, end }: AnyLink): string[] {
  const ending = { complete: '', open: 'ends nowhere', split: 'splits', loop: 'loops' }[end];
  return [
    ending,
    status === 'connected' ? '' : status,
    wirelessLink === null ? '' : 'wireless',
    isBreakout ? 'breakout' : '',
    isTrunk ? 'trunk' : '',
  ].filter(Boolean);
}

/** A link in one line, as in `sw1:eth0 - sw2:eth3 via panel-1 (planned)`. */
export function linkText(link: AnyLink): string {
  const { a, b, stopsAt, via } = link;
  const notes = notesOn(link).join(', ');
  const through = via.length > 0 ? ` via ${via.map(({ name }) => name).join(', ')}` : '';
  return `${endsText(a)} - ${endsText([...b, ...stopsAt])}${through}${notes && ` (${notes})`}`;
}
