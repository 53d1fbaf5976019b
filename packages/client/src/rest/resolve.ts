import type { Model, TypeModel } from '@netbox-ts/catalog';
import type { Context, Server } from '../context.js';
import { nearest } from '../errors/nearest.js';
import { NetBoxError } from '../errors/netbox-error.js';
import { show } from '../filters/values/outcome.js';

export function typeIn(model: Model, name: unknown): TypeModel {
  const type = typeof name === 'string' ? model.type(name) : undefined;
  if (type) return type;
  const near = nearest(typeof name === 'string' ? name : '', [...model.labels, ...model.aliases.keys()], 8);
  const labels = [...new Set(near.map((spelling) => model.aliases.get(spelling) ?? spelling))].slice(0, 3);
  const reason = `${show(name)} is not among the object types of this client, which are from NetBox ${model.version}.`;
  const fix = `The nearest: ${labels.join(', ')}.`;
  throw new NetBoxError('refused', 'The read was refused.', { issues: [{ key: 'objectType', reason, fix }] });
}

/** A type as the answering server has it. An unknown name is refused before any request. */
export async function resolveType(
  context: Context,
  name: unknown,
  signal?: AbortSignal,
): Promise<{ type: TypeModel; server: Server }> {
  const typed = typeIn(context.typed, name);
  const server = await context.server(signal);
  const type = server.matchesTypes ? typed : (await server.model(signal)).type(typed.label);
  if (type) return { type, server };
  const issue = { key: 'objectType', reason: `The server has no ${typed.label}.`, fix: REGENERATE };
  throw new NetBoxError('refused', `The read was refused. ${versionGap(context, server)}`, { issues: [issue] });
}

export const REGENERATE = 'Generate the types from this server.';

export function versionGap({ typed }: Context, server: Server): string {
  const plugins = typed.version === server.version ? ' with other plugins' : '';
  return `The types are for NetBox ${typed.version}, and the server runs ${server.version}${plugins}.`;
}

/** An object's id as it stands in a path. */
export function checkId(id: unknown): string {
  const text = typeof id === 'number' || typeof id === 'string' || typeof id === 'bigint' ? String(id) : '';
  if (/^\d{1,19}$/.test(text) && (typeof id !== 'number' || Number.isSafeInteger(id))) return text;
  const issue = {
    key: 'id',
    reason: `${show(id)} is not an id.`,
    fix: 'Give a whole number, or use getOne with filters.',
  };
  throw new NetBoxError('refused', 'The read was refused.', { issues: [issue] });
}
