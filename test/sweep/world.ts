import { compareVersions, createModel, type Model, releaseOf } from '@netbox-ts/catalog';
import { buildCatalog } from '@netbox-ts/catalog/build';
import { connect, type LiveClient } from 'netbox-ts/live';
import { call, readStatus, type Server, send } from '../netbox/api.js';

export type Row = Record<string, unknown>;

/** One running NetBox: its rules, its rows, and a client to question it with. Its data must not change meanwhile. */
export interface World {
  model: Model;
  client: LiveClient;
  rows(label: string): Promise<Row[]>;
  /** Raw parameters that keep a read within `rows`. */
  scope(label: string): { id?: number[] };
  /** NetBox's own answer to a list request, with no client in between. */
  raw(label: string, parameters: Row): Promise<{ status: number; rows: Row[] }>;
  /** The endpoints and keys whose answer held a row twice. */
  repeats: Set<string>;
}

export async function openWorld(server: Server): Promise<World> {
  const model = await loadModel(server);
  const repeats = new Set<string>();
  const client = await connect({ ...server, retries: 0, timeout: 600_000, fetch: askingOnce(repeats) });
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
    async raw(label, parameters) {
      const query = Object.entries({ fields: 'id', limit: 1000, ...scope(label), ...parameters }).flatMap(
        ([key, values]) => [values].flat().map((value) => [key, String(value)]),
      );
      const path = `api/${model.type(label)?.endpoint}/?${new URLSearchParams(query)}`;
      const { status, body } = await send<{ results?: Row[] }>(server, path);
      return { status, rows: body.results ?? [] };
    },
  };
}

async function loadModel(server: Server): Promise<Model> {
  const { version } = await readStatus(server);
  const app = compareVersions(version, '4.4') < 0 ? 'extras' : 'core';
  const { results } = await call<{ results: Row[] }>(server, 'GET', `api/${app}/object-types/?limit=1000`);
  const objectTypes = results.map((row) => {
    const endpoint = /\/api\/(.+)\/$/.exec(String(row.rest_api_endpoint))?.[1];
    return { label: `${row.app_label}.${row.model}`, ...(endpoint && { endpoint }) };
  });
  const openapi = await call(server, 'GET', 'api/schema/?format=json');
  return createModel(buildCatalog(openapi, { netboxVersion: releaseOf(version) ?? version, objectTypes }));
}

/** The checks share many reads, so each is sent once. The client hides repeated rows, so they are looked for here. */
function askingOnce(repeats: Set<string>): typeof fetch {
  const answers = new Map<string, Promise<{ body: string; init: ResponseInit }>>();
  const ask = async (request: Request): Promise<{ body: string; init: ResponseInit }> => {
    // Later reads share this answer, so the end of the call that asked first must not cancel it.
    const response = await fetch(request, { signal: null });
    const body = await response.text();
    const { pathname, searchParams } = new URL(request.url);
    if (response.ok && searchParams.get('fields') === 'id') {
      const { results } = JSON.parse(body) as { results: Row[] };
      const [key] = searchParams.keys();
      if (new Set(results.map(({ id }) => id)).size < results.length)
        repeats.add(`${pathname.split('/api/')[1]}?${key}`);
    }
    return { body, init: { status: response.status, headers: response.headers } };
  };
  return async (input, options) => {
    const request = new Request(input, options);
    const answer = answers.get(request.url) ?? ask(request);
    answers.set(request.url, answer);
    const { body, init } = await answer;
    return new Response(body, init);
  };
}
