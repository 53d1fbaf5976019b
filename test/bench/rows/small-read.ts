import { checkFilters } from '@netbox-ts/client/query/filters/check';
import { typeIn } from '@netbox-ts/client/query/names';
import { snapshotFromDisk } from '../../../codegen/src/snapshot/from-disk.js';
import { modelOf } from '../../../codegen/src/snapshot/snapshot.js';
import { type BenchRow, inUnit } from '../bench.js';
import { ROOT } from '../consumer.js';
import { race, timed } from '../measure.js';
import { expectRows, warmClient } from '../netbox/client.js';

const WARM_UP = 100;
const READS = 400;
const CHECKS = 20_000;

export const smallRead: BenchRow = async (bench) => {
  const netbox = await bench.netbox();
  const client = await warmClient(netbox);
  const url = `${netbox.url}/api/dcim/sites/?slug=site-7&fields=id,name&ordering=id&limit=5`;
  const headers = { authorization: `Token ${netbox.token}`, accept: 'application/json' };
  const read = { filters: { slug: 'site-7' }, fields: ['id', 'name'], limit: 5 };
  const contenders = {
    getObjects: timed(async () => expectRows((await client.getObjects('dcim.site', read)).results, 1)),
    fetch: timed(async () => expectRows((await (await fetch(url, { headers })).json()).results, 1)),
  };
  await race(contenders, WARM_UP);
  const seconds = await race(contenders, READS);
  return {
    figures: inUnit('ms', seconds),
    verdicts: [{ what: 'time over bare fetch', value: seconds.getObjects / seconds.fetch, atMost: 1.05 }],
  };
};

export const filterCheck: BenchRow = async () => {
  const type = typeIn(modelOf(await snapshotFromDisk(`${ROOT}schemas/4.3`)), 'dcim.device');
  const filters = { site: 'dm-scranton', status: ['active', 'planned'], tenant_id: 'null', name__ic: 'rtr' };
  const check = timed(() => {
    for (let run = 0; run < CHECKS; run++) {
      if (checkFilters(type, filters).terms.length !== 4) throw new Error('The filters were refused.');
    }
  });
  const seconds = await race({ check }, 9);
  return {
    figures: {},
    verdicts: [{ what: 'µs to check four keys', value: (seconds.check / CHECKS) * 1e6, atMost: 10 }],
  };
};
