import { inRange, type TypeModel } from '@netbox-ts/catalog';
import { NetBoxError } from '../../../base/netbox-error.js';
import { typeIn } from '../../../query/names.js';
import type { Context, Server } from '../session.js';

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

/** The quirk tables hold for these releases. */
const KNOWN_RELEASES = { since: '4.3', until: '4.8' };

export function releaseWarnings(version: string): string[] {
  if (inRange(version, KNOWN_RELEASES)) return [];
  return [
    `This server runs NetBox ${version}. Only the quirks of 4.3 to 4.7 are known, so a wrong answer may pass unnoticed.`,
  ];
}
