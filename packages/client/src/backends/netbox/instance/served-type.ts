import type { Served } from '../../../engine/backend.js';
import type { Server } from '../../common/instance.js';
import { type KnownReleases, typeAsServed, unknownRelease } from '../../common/served-type.js';
import type { Session } from '../session.js';

const KNOWN: KnownReleases = {
  since: '4.3',
  until: '4.8',
  inWords: '4.3 to 4.7',
  moduleFor: (minor) => `netbox-ts/v${minor}`,
};

export function servedType(
  context: Pick<Session, 'typed' | 'server'>,
  name: unknown,
  signal?: AbortSignal,
): Promise<Served & { server: Server }> {
  return typeAsServed(context, KNOWN, name, signal);
}

export function releaseWarnings(version: string): string[] {
  return unknownRelease('NetBox', version, KNOWN);
}
