import { buildCatalog, createModel, type Model } from '@netbox-ts/catalog';
import { createTransport } from '@netbox-ts/client/http/transport';
import { loadObjectTypes, loadOpenApi, loadStatus } from '@netbox-ts/client/instance/load';
import { connect, type LiveClient } from 'netbox-ts/live';

export type Row = Record<string, unknown>;

/** One running NetBox: its rules, its rows, and a client to question it with. */
export interface World {
  model: Model;
  client: LiveClient;
  rows(label: string): Promise<Row[]>;
  /** Raw parameters that keep a read within `rows`. */
  scope(label: string): { id?: number[] };
  /** The endpoints and keys whose answer held a row twice. */
  repeats: Set<string>;
}

export async function openWorld(server: { url: string; token: string }): Promise<World> {
  const transport = createTransport(server);
  const { version, plugins } = await loadStatus(transport);
  const facts = { netboxVersion: version, plugins, objectTypes: await loadObjectTypes(transport, version) };
  const model = createModel(buildCatalog(await loadOpenApi(transport), facts));
  const repeats = new Set<string>();
  const client = await connect({ ...server, retries: 0, timeout: 600_000, fetch: watchingRepeats(repeats) });
  const tables = new Map<string, Promise<Row[]>>();
  // Before 4.5 NetBox serialises every change in full, whatever is selected, so only a few are looked at.
  const changes = await Promise.all(
    ['create', 'update', 'delete'].map((action) =>
      client.changelogs({ filters: { action }, fields: ['id'], limit: 6 }),
    ),
  );
  const changeIds = changes.flatMap(({ results }) => results.map(({ id }) => id as number));
  const scope = (label: string): { id?: number[] } => (label === 'core.objectchange' ? { id: changeIds } : {});
  return {
    scope,
    model,
    client,
    repeats,
    rows(label) {
      if (!tables.has(label)) tables.set(label, client.getAll(label, { unchecked: scope(label) }));
      return tables.get(label) as Promise<Row[]>;
    },
  };
}

/** The client hides repeated rows, so they are looked for on the wire. */
function watchingRepeats(repeats: Set<string>): typeof fetch {
  return async (input, init) => {
    const response = await fetch(input, init);
    const { pathname, searchParams } = new URL(response.url);
    if (response.ok && searchParams.get('fields') === 'id') {
      const { results } = (await response.clone().json()) as { results: Row[] };
      const [key] = searchParams.keys();
      if (new Set(results.map(({ id }) => id)).size < results.length)
        repeats.add(`${pathname.split('/api/')[1]}?${key}`);
    }
    return response;
  };
}
