import type { Row } from '@netbox-ts/client/base/records';
import type { FieldDescription, LiveClient } from 'netbox-ts/live';
import { compactRows } from '../shape/compact.js';
import { flag, names, required, text } from './arguments.js';
import type { Call } from './tool.js';

export const OBJECT_TYPE = required(text('Such as dcim.device, dcim.site, ipam.ipaddress, ipam.prefix'));
export const FIELDS = names('Only these fields. Always name the few that you need');
export const BRIEF = flag('Only the fields that identify an object');

export const FEWER_ROWS = 'Name fewer fields, lower limit and go on with offset, or add filters.';

/** The client's options for a choice of fields. As in NetBox, `fields` wins over `brief`, and an empty list is none. */
export function selectionOf(fields: string[] | undefined, brief?: boolean): { fields?: string[]; brief?: true } {
  if (fields?.length) return { fields };
  return brief ? { brief } : {};
}

/** `describe` also asks NetBox for the custom fields, which is too much to repeat for each page. */
const describedFields = new WeakMap<LiveClient, Map<string, FieldDescription[]>>();

export async function compactAs(
  objectType: string,
  rows: readonly unknown[],
  fields: readonly string[] | undefined,
  { netbox, signal }: Call,
): Promise<Row[]> {
  if (rows.length === 0) return [];
  const known = describedFields.get(netbox) ?? new Map<string, FieldDescription[]>();
  describedFields.set(netbox, known);
  const described = known.get(objectType) ?? (await netbox.describe(objectType, { signal })).fields;
  known.set(objectType, described);
  return compactRows(rows as Row[], described, Boolean(fields?.length));
}
