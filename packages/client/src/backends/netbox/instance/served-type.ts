import { inRange } from '@netbox-ts/catalog';
import { NetBoxError } from '../../../base/netbox-error.js';
import type { Served } from '../../../engine/backend.js';
import { typeIn } from '../../../query/names.js';
import type { Server, Session } from '../session.js';

type Context = Pick<Session, 'typed' | 'server'>;

const REGENERATE = 'Generate the types from this server.';

/** A type as the answering server has it. An unknown name is refused before any request. */
export async function servedType(
  context: Context,
  name: unknown,
  signal?: AbortSignal,
): Promise<Served & { server: Server }> {
  const typed = typeIn(context.typed, name);
  const server = await context.server(signal);
  const type = server.matchesTypes ? typed : (await server.model(signal)).type(typed.label);
  const gap = versionGap(context, server);
  if (!type) {
    const issue = { key: 'objectType', reason: `The server has no ${typed.label}.`, fix: REGENERATE };
    throw new NetBoxError('refused', `The read was refused. ${gap}`, { issues: [issue] });
  }
  const warnings = releaseWarnings(server.version);
  const minor = server.version.split('.', 2).join('.');
  const isBundled = warnings.length === 0 && !context.typed.version.startsWith(`${minor}.`);
  const otherTypes = isBundled
    ? `Import from 'netbox-ts/v${minor}', or generate the types from this server.`
    : REGENERATE;
  return { type, server, gap, otherTypes, warnings };
}

function versionGap({ typed }: Context, server: Server): string {
  const plugins = typed.version === server.version ? ' with other plugins' : '';
  return `The types are for NetBox ${typed.version}, and the server runs ${server.version}${plugins}.`;
}

/** The quirk tables cover these releases. */
const KNOWN_RELEASES = { since: '4.3', until: '4.8' };

export function releaseWarnings(version: string): string[] {
  if (inRange(version, KNOWN_RELEASES)) return [];
  return [
    `This server runs NetBox ${version}. Only the quirks of 4.3 to 4.7 are known, so a wrong answer may pass unnoticed.`,
  ];
}
