import type { Row } from '../../../base/records.js';
import { sum } from '../../../plan/split.js';
import { plainFigure } from '../../common/utilization/figure.js';
import { drawOf, roundHalfEven } from '../../common/utilization/rack-usage.js';
import { choiceOf } from '../side-query.js';
import { PEERS, type Port, readPorts } from './power-ports.js';
import { readByRack } from './rack-contents.js';
import { type Measure, warnOf } from './reader.js';

const FEEDS = {
  label: 'dcim.powerfeed',
  fields: ['voltage', 'amperage', 'max_utilization', 'phase', ...PEERS],
  countField: 'powerfeed_count',
};

/** The draw that is allocated to the ports on a rack's feeds, over what all its feeds supply, redundant ones too. */
export const rackPower: Measure = {
  fields: [FEEDS.countField],
  async figures(racks, reader) {
    const feeds = await readByRack(reader, racks, FEEDS);
    const portsOn = await readPorts(reader, [...feeds.values()].flat());
    const feedsOf = ({ id }: Row): Row[] => feeds.get(id) ?? [];

    const fuller = racks.filter((rack) => masksLoad(feedsOf(rack).flatMap(portsOn)));
    const why = 'A power strip that states only its maximum draw counts as 0, whatever is plugged into it';
    const fix = "Give the strip's port an allocated draw, or clear its maximum.";
    warnOf(reader, fuller, `${why}, so these racks draw more than they show`, fix);
    return racks.map((rack) => {
      const size = sum(feedsOf(rack).map(powerOf));
      const ports = feedsOf(rack).flatMap(portsOn);
      const used = sum(ports.map((port) => drawOf(port)));
      return plainFigure(used, size, size > 0 ? roundHalfEven((used / size) * 100, 1) : 0);
    });
  },
};

/** What a feed supplies, in volt-amperes. NetBox stores this number, but its API leaves it out. */
function powerOf({ voltage, amperage, max_utilization, phase }: Row): number {
  const onePhase = Math.abs(Number(voltage)) * Number(amperage) * (Number(max_utilization) / 100);
  return roundHalfEven(choiceOf(phase) === 'three-phase' ? onePhase * 1.732 : onePhase, 0);
}

/** Whether an allocated draw lies behind a strip that states only its maximum. */
function masksLoad(onFeeds: readonly Port[]): boolean {
  const strips = [...reachedFrom(onFeeds)].filter(({ statesOnlyMaximum }) => statesOnlyMaximum);
  return [...reachedFrom(strips)].some(({ draw = 0 }) => draw > 0);
}

function reachedFrom(ports: readonly Port[]): Set<Port> {
  const reached = new Set(ports);
  // A set's iteration takes in what is added meanwhile, and ends even if the cables form a loop.
  for (const { downstream } of reached) for (const next of downstream) reached.add(next);
  return reached;
}
