import { linkText } from '@netbox-ts/shared/links';
import type { AffectedDevice, Impact } from 'netbox-ts/live';
import { oneLine } from '../pictures/drawing.js';
import { counted, printable } from './text.js';

type Id = number | string;

interface Branch {
  readonly text: string;
  readonly below: readonly Branch[];
}

const POWER = {
  lost: 'loses all power',
  degraded: 'loses redundancy',
  kept: 'keeps power',
  unknown: 'power not known',
};
const WORST_FIRST = Object.keys(POWER);

/** Each device stands under what brings the failure to it, and each VM under its host. */
export function impactTree({ subjects, devices, virtualMachines, links, restsOn }: Impact<Id>): string {
  const left = new Set(devices.toSorted((a, b) => WORST_FIRST.indexOf(a.power) - WORST_FIRST.indexOf(b.power)));
  const branchesOf = (some: readonly AffectedDevice<Id>[]): Branch[] => {
    for (const device of some) left.delete(device);
    return some.map((device) => ({ text: deviceText(device), below: below('dcim.device', device.id) }));
  };
  function below(type: string, id: Id): Branch[] {
    const machines = virtualMachines.filter(({ hosts }) => type === 'dcim.device' && hosts[0] === id);
    return [
      ...branchesOf([...left].filter(({ cause }) => cause.type === type && cause.id === id)),
      ...machines.map(({ name, power }) => ({ text: `VM ${name}: ${POWER[power]}`, below: [] })),
    ];
  }
  const roots = subjects.map(({ type, id, name }) => ({ text: `${name} (${type} ${id})`, below: below(type, id) }));
  // What is left hangs on a feed of a panel, or on a supply whose cable fails.
  const further: Branch[] = [];
  const isTop = ({ cause }: AffectedDevice<Id>): boolean =>
    cause.type !== 'dcim.device' || ![...left].some(({ id }) => id === cause.id);
  while (left.size > 0) further.push(...branchesOf([[...left].find(isTop) ?? ([...left][0] as AffectedDevice<Id>)]));
  if (roots.length === 1) roots[0]?.below.push(...further.splice(0));
  const sections = [
    ...roots,
    ...(further.length > 0 ? [{ text: 'Through those', below: further }] : []),
    {
      text: links.length > 0 ? 'Links that break' : 'No link breaks.',
      below: links.map((link) => ({ text: `${link.kind} ${linkText(link)}`, below: [] })),
    },
    { text: 'This rests on', below: restsOn.map((text) => ({ text, below: [] })) },
  ];
  return sections
    .map(
      (section) =>
        `${linesOf(section)
          .map((line) => printable(oneLine(line)))
          .join('\n')}\n`,
    )
    .join('\n');
}

function deviceText({ name, power, isDown, linksLost, cause }: AffectedDevice<Id>): string {
  const facts = [
    POWER[power],
    cause.by === 'bay' && (isDown ? 'down with its parent' : 'in a bay'),
    cause.by === 'rack' && 'in the same rack',
    linksLost > 0 && `loses ${counted(linksLost, 'link')}`,
  ];
  return `${name}: ${facts.filter(Boolean).join(', ')}`;
}

function linesOf({ text, below }: Branch): string[] {
  const indented = below.flatMap((branch, at) => {
    const [first, further] = at === below.length - 1 ? ['└─ ', '   '] : ['├─ ', '│  '];
    return linesOf(branch).map((line, row) => (row === 0 ? first : further) + line);
  });
  return [text, ...indented];
}
