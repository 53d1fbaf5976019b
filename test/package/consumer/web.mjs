// Bundled for a browser or an edge runtime. Each read needs another part of the client, or of the runtime.
import { createClient, filterSchema } from 'netbox-ts';

const codeOf = (read) => read.catch((error) => error.code ?? String(error));

export async function reads(url) {
  const options = { url, token: 'unused', schema: 'bundled' };
  const netbox = createClient(options);
  // A handler passes on its request's signal, which an edge runtime makes from a class of its own.
  const { signal } = new Request(url);
  const stopping = new AbortController();
  const rows = netbox.iterate('dcim.site', { signal: stopping.signal });
  await rows.next();
  stopping.abort('stopped');
  const busy = async () => new Response(null, { status: 503 });
  const retrying = createClient({ ...options, retries: 1, fetch: busy });
  const outcome = {
    retried: await retrying.status({ signal }).catch(({ message }) => message.endsWith('(tried 2 times)')),
    rows: (await netbox.getAll('dcim.site', { fields: ['id'], signal })).length,
    groups: (await netbox.groupBy('dcim.site', { by: ['name'] })).groupCount,
    described: (await netbox.describe('dcim.site')).filters.length > 0,
    aborted: await codeOf(rows.next()),
    direct: await createClient({ ...options, proxy: false }).count('dcim.site'),
    refused: [
      await codeOf(netbox.count('dcim.site', { filters: { tenant_id: null } })),
      await codeOf(netbox.graphql('{ site_list { nme } }')),
      await codeOf(createClient({ ...options, proxy: 'http://127.0.0.1:1' }).count('dcim.site')),
    ],
    parsed: filterSchema('dcim.site').safeParse({ id__in: [1] }).success,
  };
  await netbox.close();
  return outcome;
}
