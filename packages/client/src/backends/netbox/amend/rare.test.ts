import { createClient } from 'netbox-ts';
import { expect, test } from 'vitest';

const LISTS = {
  'virtual-machines': [{ id: 1, site: { id: 1 }, cluster: { id: 5 } }],
  clusters: [{ id: 5, scope_id: 7 }],
  locations: [{ id: 7, site: { id: 2 } }],
};

/** The first request for clusters fails with this status. */
function siteReader(status) {
  const failures = [status];
  const fetch = async (url) => {
    const name = new URL(String(url)).pathname.split('/').at(-2);
    if (name === 'clusters' && failures.length > 0) return Response.json({ detail: 'No.' }, { status: failures.pop() });
    return Response.json({ count: 1, next: null, results: LISTS[name] });
  };
  const netbox = createClient({ url: 'http://netbox.test', token: 't', schema: 'bundled', retries: 0, fetch });
  return async () => (await netbox.getObjects('virtualization.virtualmachine')).results[0].site.id;
}

test('a search that meets a server error fails the read, and is made again by the next', async () => {
  const site = siteReader(500);
  await expect(site()).rejects.toMatchObject({ code: 'server_error' });
  expect(await site()).toBe(2);
});

test("a token that may not search gets NetBox's value", async () => {
  expect(await siteReader(403)()).toBe(1);
});
