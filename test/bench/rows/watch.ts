import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { connect } from 'netbox-ts/live';
import { call } from '../../netbox/api.js';
import { type BenchRow, inUnit } from '../bench.js';
import { race, timed } from '../measure.js';
import { expectRows } from '../netbox/client.js';
import { psqlOn, ROWS } from '../netbox/seed.js';
import { BY_ID, pynetboxModes } from '../pynetbox.js';

const fields = ['id', 'name', 'device', 'type'];
const CHANGES = 10;
const QUIET_REFRESHES = 10_000;

/** Through the API, a change to every row would take hours. */
const CHANGE_ALL = (type: string): string => `
update dcim_interface set type = '${type}', last_updated = now();
insert into core_objectchange
select copy.* from (select to_jsonb(c) entry from core_objectchange c order by id desc limit 1) last, dcim_interface i,
  jsonb_populate_record(null::core_objectchange, entry || jsonb_build_object(
    'id', (entry ->> 'id')::bigint + i.id, 'changed_object_id', i.id)) copy;
select setval(pg_get_serial_sequence('core_objectchange', 'id'), (select max(id) from core_objectchange))`;

export const watch: BenchRow = async (bench) => {
  const server = await bench.netbox();
  const { signal, rounds } = bench;
  const sql = await psqlOn(bench, server, server.databaseUrl);
  let requests = 0;
  const counting: typeof fetch = (...request) => {
    requests++;
    return fetch(...request);
  };
  const client = await connect({ url: server.url, token: server.token, fetch: counting });
  const watching = await client.watch('dcim.interface', { fields, signal });
  const refresh = (changed: number) =>
    timed(async () =>
      expectRows(
        (await watching.refresh({ signal })).changed.map(({ after }) => after),
        changed,
      ),
    )();
  const whole = timed(async () => expectRows(await client.getAll('dcim.interface', { fields, signal }), ROWS));
  const types = ['10gbase-t', '1000base-t'];
  let turn = 0;
  const { results } = await call<{ results: { id: number }[] }>(
    server,
    'GET',
    'api/core/object-changes/?ordering=-id&limit=1',
  );
  try {
    const few = await race(
      {
        async 'after 10 changes'() {
          const type = ['virtual', 'lag'][turn++ % 2];
          await call(
            server,
            'PATCH',
            'api/dcim/interfaces/',
            Array.from({ length: CHANGES }, (_, at) => ({ id: ROWS - at * 9973, type })),
          );
          return refresh(CHANGES);
        },
      },
      2 * rounds + 1,
    );
    requests = 0;
    const quiet = { 'with no change': await refresh(0), requests };
    const many = await race(
      {
        'our whole read': whole,
        async 'after a change to every row'() {
          await sql(
            `--command=${CHANGE_ALL(types.reverse()[1] as string)}`,
            '--command=vacuum full analyze dcim_interface',
          );
          return refresh(ROWS);
        },
      },
      rounds,
    );
    const peer = bench.withPeers
      ? await (await pynetboxModes(bench, server, [{ endpoint: 'dcim.interfaces', fields, rows: ROWS }]))[BY_ID]?.()
      : undefined;
    return {
      figures: inUnit('s', {
        ...few,
        'with no change': quiet['with no change'],
        ...many,
        ...(peer && { [BY_ID]: peer }),
      }),
      verdicts: [
        ...(peer
          ? [{ what: "10 changes: speed over pynetbox's whole read", value: peer / few['after 10 changes'] }]
          : []),
        {
          what: '10 changes: speed over our whole read',
          value: many['our whole read'] / few['after 10 changes'],
          atLeast: 10,
        },
        { what: 'no change: requests', value: quiet.requests, atMost: 5 },
        {
          what: 'every row: time over our whole read',
          value: many['after a change to every row'] / many['our whole read'],
          atMost: 1.3,
        },
      ],
    };
  } finally {
    const last = results[0]?.id;
    await sql(
      `--command=update dcim_interface set type = '1000base-t'; delete from core_objectchange where id > ${last}; select setval(pg_get_serial_sequence('core_objectchange', 'id'), ${last})`,
      '--command=vacuum full analyze dcim_interface, core_objectchange',
    );
  }
};

/** So many refreshes would take NetBox half an hour, so each distinct request is sent once and its answer replayed. */
export const watchMemory: BenchRow = async (bench) => {
  const { url, token } = await bench.netbox();
  setFlagsFromString('--expose-gc');
  const collect: () => void = runInNewContext('gc');
  const answers = new Map<string, string>();
  const replaying: typeof fetch = async (address, init) => {
    if (init?.method === 'POST') return fetch(address, init);
    const text = answers.get(String(address)) ?? (await (await fetch(address, init)).text());
    answers.set(String(address), text);
    return new Response(text, { headers: { 'content-type': 'application/json' } });
  };
  const watching = await (await connect({ url, token, fetch: replaying })).watch('dcim.interface', { fields });
  async function heapAfter(refreshes: number): Promise<number> {
    for (let at = 0; at < refreshes; at++) await watching.refresh({ signal: bench.signal });
    collect();
    return process.memoryUsage().heapUsed;
  }
  const heaps = { 'after 500 refreshes': await heapAfter(500), 'after 10,000 more': await heapAfter(QUIET_REFRESHES) };
  expectRows(watching.rows, ROWS);
  return {
    figures: inUnit('MiB', heaps),
    verdicts: [{ what: 'growth', value: heaps['after 10,000 more'] / heaps['after 500 refreshes'], atMost: 1.02 }],
  };
};
