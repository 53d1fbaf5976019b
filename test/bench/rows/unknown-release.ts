import { connect } from 'netbox-ts/live';
import { type BenchRow, inUnit, type Result } from '../bench.js';
import { race, timed } from '../measure.js';
import { PLAIN_WORK } from './whole-reads.js';

/** The same server, as it is and with a status that names a patch release which does not exist. */
export const unknownRelease: BenchRow = async (bench) => {
  const { url, token, version } = await bench.netbox();
  const reporting = (release: string) =>
    connect({
      url,
      token,
      async fetch(address, init) {
        const response = await fetch(address, init);
        if (!String(address).includes('/api/status/')) return response;
        return Response.json({ ...((await response.json()) as object), 'netbox-version': release });
      },
    });
  const [known, unknown] = [await reporting(version), await reporting(version.replace(/\d+$/, '99'))];
  const result: Result = { figures: {}, verdicts: [] };
  for (const client of [known, unknown]) await PLAIN_WORK.devices.ours(client, bench.signal);
  for (const [name, { ours }] of Object.entries(PLAIN_WORK)) {
    const contenders = {
      known: timed(() => ours(known, bench.signal)),
      unknown: timed(() => ours(unknown, bench.signal)),
    };
    const seconds = await race(contenders, bench.rounds);
    Object.assign(
      result.figures,
      inUnit('s', { [`${name}: known`]: seconds.known, [`${name}: unknown`]: seconds.unknown }),
    );
    result.verdicts.push({
      what: `${name}: time over the known release`,
      value: seconds.unknown / seconds.known,
      atMost: 1.1,
    });
  }
  return result;
};
