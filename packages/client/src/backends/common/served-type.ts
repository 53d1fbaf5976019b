import { inRange, type Model, type VersionRange } from '@netbox-ts/catalog';
import { NetBoxError } from '../../base/netbox-error.js';
import type { Served } from '../../engine/backend.js';
import { typeIn } from '../../query/names.js';
import type { Server } from './instance.js';

const REGENERATE = 'Generate the types from this server.';

/** The releases of a product that its quirk tables cover. */
export interface KnownReleases extends VersionRange {
  /** The same in words, such as `4.3 to 4.7`. */
  readonly inWords: string;
  /** The module of the package that has the types of a minor release, if there is one. */
  moduleFor?(minor: string): string;
}

/** A type as the answering server has it. An unknown name is refused before any request. */
export async function typeAsServed(
  context: { readonly typed: Model; server(signal?: AbortSignal): Promise<Server> },
  known: KnownReleases,
  name: unknown,
  signal?: AbortSignal,
): Promise<Served & { server: Server }> {
  const { version, dialect } = context.typed;
  const typed = typeIn(context.typed, name);
  const server = await context.server(signal);
  const type = server.matchesTypes ? typed : (await server.model(signal)).type(typed.label);
  const plugins = version === server.version ? ' with other plugins' : '';
  const gap = `The types are for ${dialect.name} ${version}, and the server runs ${server.version}${plugins}.`;
  if (!type) {
    const issue = { key: 'objectType', reason: `The server has no ${typed.label}.`, fix: REGENERATE };
    throw new NetBoxError('refused', `The read was refused. ${gap}`, { issues: [issue] });
  }
  const warnings = unknownRelease(dialect.name, server.version, known);
  const minor = server.version.split('.', 2).join('.');
  const bundled = warnings.length === 0 && !version.startsWith(`${minor}.`) && known.moduleFor?.(minor);
  const otherTypes = bundled ? `Import from '${bundled}', or generate the types from this server.` : REGENERATE;
  return { type, server, gap, otherTypes, warnings };
}

export function unknownRelease(product: string, version: string, known: KnownReleases): string[] {
  if (inRange(version, known)) return [];
  return [
    `This server runs ${product} ${version}. Only the quirks of ${known.inWords} are known, so a wrong answer may pass unnoticed.`,
  ];
}
