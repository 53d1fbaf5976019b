import type { Model } from '@netbox-ts/catalog';
import { open } from '../../../packages/client/src/backends/nautobot/open.js';
import { catalogCache } from '../client.js';
import { live, raw } from '../nautobot.js';

// biome-ignore lint/suspicious/noExplicitAny: raw rows of every type
export type RawRow = { id: string } & Record<string, any>;

const opened = open({ url: live.url, token: live.token, catalogCache: await catalogCache() }, undefined);
export const { transport } = opened;
export const model: Model = await (await opened.shared.instance.serverFor(transport)()).model();

export const idsOf = (rows: readonly { id?: unknown }[]): string[] => rows.map(({ id }) => String(id));

/** Every row of a type with all its lists, as REST sends it to the administrator. */
export async function rawRows(label: string, sort = 'id', offset = 0): Promise<RawRow[]> {
  const path = `${model.type(label)?.endpoint}/?limit=1000&offset=${offset}&exclude_m2m=false&sort=${sort}`;
  const { status, body } = await raw<{ results: RawRow[]; next: string | null }>(path);
  if (status !== 200) throw new Error(`${path} answered ${status}.`);
  return body.next ? [...body.results, ...(await rawRows(label, sort, offset + 1000))] : body.results;
}
