import type { CustomField, Model, TypeModel } from '@netbox-ts/catalog';
import { type ConnectOptions, connect, type LiveClient } from 'netbox-ts/live';
import { nautobotBackend } from '../../packages/client/src/backends/nautobot/backend.js';
import { open } from '../../packages/client/src/backends/nautobot/open.js';
import { type Mapping, mappingOf } from '../../packages/client/src/backends/nautobot/route/mapping.js';
import { readList } from '../../packages/client/src/backends/nautobot/route/request.js';
import { confirmQuery } from '../../packages/client/src/engine/confirm.js';
import { executorOf } from '../../packages/client/src/engine/executor.js';
import { planOf } from '../../packages/client/src/plan/select.js';
import { type Server, send } from '../netbox/api.js';

export type Row = Record<string, unknown>;

/** One running Nautobot: its rules, its rows, and both ways to question it. Its data must not change meanwhile. */
export interface World {
  model: Model;
  customFields: readonly CustomField[];
  /** It reads by REST alone. */
  client: LiveClient;
  rows(label: string): Promise<Row[]>;
  /** What the route by GraphQL would send for these filters, if it takes them. */
  mapping(type: TypeModel, filters: Row): Promise<Mapping | undefined>;
  byGraphql(mapping: Mapping): Promise<Row[]>;
  /** Nautobot's own answer to a list request, with no client in between. */
  raw(type: TypeModel, parameters: Row): Promise<{ status: number; rows: Row[] }>;
}

export async function openWorld(server: Server, catalogCache: ConnectOptions['catalogCache']): Promise<World> {
  const options = { ...server, catalogCache, retries: 0, timeout: 600_000, redactSecrets: false, onWarning() {} };
  const { transport, shared } = open(options, undefined);
  const model = await (await shared.instance.serverFor(transport)()).model();
  const backend = nautobotBackend({ ...shared, typed: model, typedGraphql: undefined }, transport);
  const tables = new Map<string, Promise<Row[]>>();

  const raw: World['raw'] = async ({ endpoint }, parameters) => {
    const query = Object.entries({ limit: 1000, ...parameters }).flatMap(([key, values]) =>
      [values].flat().map((value) => [key, String(value)]),
    );
    const { status, body } = await send<{ results?: Row[] }>(server, `api/${endpoint}/?${new URLSearchParams(query)}`);
    return { status, rows: body.results ?? [] };
  };
  const client = await connect({ ...options, route: 'rest' });
  return {
    model,
    client,
    customFields: await backend.customFields(),
    raw,
    rows(label) {
      if (!tables.has(label)) tables.set(label, client.getAll(label));
      return tables.get(label) as Promise<Row[]>;
    },
    async mapping({ label }, filters) {
      if (Object.keys(filters).some((key) => model.dialect.customKey.test(key))) return undefined;
      const { query } = await confirmQuery(executorOf({ ...backend, verification: undefined }), {
        type: label,
        options: { filters, fields: ['id'] },
      });
      const plan = planOf(query, Infinity);
      const [only] = plan.is === 'read' ? plan.matches.queries : [];
      const mapping = only && mappingOf(only);
      return typeof mapping === 'object' ? mapping : undefined;
    },
    byGraphql: ({ list, args }) => readList(transport, { list, args, select: ['id'] }, undefined),
  };
}
