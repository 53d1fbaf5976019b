import { NAUTOBOT_QUIRKS } from '@netbox-ts/catalog/nautobot';
import { expect, test } from 'vitest';
import { inRange } from '../../../packages/catalog/src/version.js';
import { live, raw } from '../nautobot.js';

/** Nautobot's own answer to a request that is written as in a proof. */
async function get(request, limit = 1000) {
  const [placeholder, path, field] = /<([^<>#]+)#(\w+)>/.exec(request) ?? [];
  if (placeholder) return get(request.replace(placeholder, (await get(path, 1)).body.results[0][field]), limit);
  const [list, query = ''] = request.split('?');
  return raw(`${list}/?${query}&limit=${limit}&exclude_m2m=true${query.includes('sort=') ? '' : '&sort=id'}`);
}

async function answered(request, limit) {
  const { status, body } = await get(request, limit);
  expect(status, request).toBe(200);
  return body;
}

const countOf = async (request) => (await answered(request, 1)).count;
const idsAt = async (request) => (await answered(request)).results.map(({ id }) => id);

async function holds({ get: request, shows }) {
  if (shows.status) return (await get(request, 1)).status === shows.status;
  if (shows.omits) return !(shows.omits in (await answered(request, 1)).results[0]);
  if (shows === 'some rows') return (await countOf(request)) > 0;
  if (shows === 'no row' || shows === 'every row') {
    const all = await countOf(request.split('?')[0]);
    return all > 0 && (await countOf(request)) === (shows === 'no row' ? 0 : all);
  }
  const ids = await idsAt(request);
  if (shows === 'a row twice') return new Set(ids).size < ids.length;
  const other = await idsAt(shows.sameOrderAs ?? shows.sameAs ?? shows.missesRowsOf ?? shows.includesRowsOf);
  // An empty list to compare with would prove nothing.
  expect(other.length).toBeGreaterThan(shows.sameOrderAs ? 1 : 0);
  if (shows.sameOrderAs || shows.sameAs) return ids.join() === other.join();
  return other.every((id) => ids.includes(id)) === Boolean(shows.includesRowsOf);
}

const provable = NAUTOBOT_QUIRKS.filter(({ proof }) => inRange(live.version, proof.versions ?? {}));
const withOwnProof = new Map(provable.map((quirk) => [JSON.stringify(quirk.proof), quirk]));

test.concurrent.each([...withOwnProof.values()])('Nautobot has the quirk $id', async ({ proof }) => {
  expect(await holds(proof), JSON.stringify(proof)).toBe(true);
});
