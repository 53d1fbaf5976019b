import { print, rewordError, sourcesOf, type Text } from '@netbox-ts/shared/reword';
import { NetBoxError } from 'netbox-ts/live';

/** A model can follow only the advice that names one of these. */
const NAMES = {
  getObjects: 'netbox_get_objects',
  getOne: 'netbox_get_objects',
  getById: 'netbox_get_object_by_id',
  search: 'netbox_search_objects',
  objectType: 'object_type',
  cert: "the server's NETBOX_CLIENT_CERT",
  ca: "the server's NETBOX_CA_BUNDLE",
};

/** A tool that is built on one of these methods is not known by its name. */
const SPELLING = { names: NAMES, idioms: { getRelated: 'The call', groupBy: 'The call', utilization: 'The call' } };

const ARGUMENTS = { objectType: 'object_type', objectTypes: 'object_types', objectId: 'object_id' };

/** An error's message for a caller of the tools. */
export function messageOf(error: unknown): string {
  if (!(error instanceof NetBoxError)) return error instanceof Error ? error.message : String(error);
  return rewordError(error, SPELLING, ARGUMENTS).message;
}

/** The `warnings` of some reads, each once; nothing if there are none. */
export function warningsOf(...reads: { warnings: readonly Text[] }[]): { warnings?: string[] } {
  const all = reads.flatMap(({ warnings }) => sourcesOf(warnings).map((text) => print(text, SPELLING)));
  return all.length > 0 ? { warnings: [...new Set(all)] } : {};
}
