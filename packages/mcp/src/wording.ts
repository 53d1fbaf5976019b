import { keyIn, reword, rewordError } from '@netbox-ts/shared/reword';
import { NetBoxError, type Remedy } from 'netbox-ts/live';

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

const ARGUMENTS = { objectType: 'object_type', objectTypes: 'object_types', objectId: 'object_id' };

/** An error's message for a caller of the tools. */
export function messageOf(error: unknown): string {
  if (!(error instanceof NetBoxError)) return error instanceof Error ? error.message : String(error);
  const { message } = rewordError(error, NAMES, (issue) => ({ ...issue, key: keyIn(ARGUMENTS, issue) }));
  return message.replace(/^(getRelated|groupBy|utilization) was refused/, 'The call was refused');
}

/** The `warnings` of some reads, each once; nothing if there are none. */
export function warningsOf(...reads: { warnings: readonly string[]; remedies?: readonly Remedy[] }[]): {
  warnings?: string[];
} {
  const all = reads.flatMap(({ warnings, remedies }) => warnings.map((text) => reword(text, remedies, NAMES)));
  return all.length > 0 ? { warnings: [...new Set(all)] } : {};
}
