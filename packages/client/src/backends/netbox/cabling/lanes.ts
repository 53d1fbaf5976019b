import { NetBoxError } from '../../../base/netbox-error.js';
import type { Lane } from '../../common/cabling/parts.js';

type Way = (connector: number, position: number) => [connector: number, position: number];

/** The first or the second of a pair of positions. */
const inPair = (position: number): number => ((position - 1) % 2) + 1;

/** Where each position on side A comes out on side B, by profile. */
const WAYS: readonly [RegExp, Way][] = [
  [/^(single-1|trunk-\d+)c\d+p$/, (connector, position) => [connector, position]],
  [/^breakout-1c(\d+)p-\1c1p$|^trunk-4c4p-shuffle$/, (connector, position) => [position, connector]],
  [/^trunk-2c4p-shuffle$/, (connector, position) => [Math.ceil(position / 2), (connector - 1) * 2 + inPair(position)]],
  [
    /^breakout-2c4p-8c1p-shuffle$/,
    (connector, position) => [(position > 2 ? 4 : 0) + (connector - 1) * 2 + inPair(position), 1],
  ],
];

/** The lanes of a cable profile. No API gives them, but its name has the connectors of side A and their positions. */
export function lanesOf(profile: string): Lane[] {
  const [, connectors, positions] = /-(\d+)c(\d+)p/.exec(profile) ?? [];
  const [, way] = WAYS.find(([names]) => names.test(profile)) ?? [];
  if (!way) {
    const fix = "Upgrade netbox-ts, or read the port's trace with getRelated.";
    throw new NetBoxError('refused', `A cable on the way has the profile ${profile}, whose lanes are not known.`, {
      fix,
    });
  }
  const upTo = (last: unknown): number[] => Array.from({ length: Number(last) }, (_, at) => at + 1);
  return upTo(connectors).flatMap((connector) =>
    upTo(positions).map((position): Lane => ({ a: [connector, position], b: way(connector, position) })),
  );
}
