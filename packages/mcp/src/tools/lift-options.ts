import type { Row } from '@netbox-ts/client/base/records';
import { NetBoxError } from 'netbox-ts/live';
import { isEmpty, pick } from '../shape/record.js';
import { object } from './arguments.js';

const OPTIONS = ['limit', 'offset', 'fields', 'brief', 'ordering'];

/** Moves paging and field choices out of `filters`, where prompts for NetBox Labs' server put them. */
export function liftOptions(given: Readonly<Row>): Readonly<Row> {
  const filters = object('').read(given.filters);
  if (filters === undefined) return given;
  const lifted = pick(filters, (value, key) => OPTIONS.includes(key) && !isEmpty(value));
  const issues = Object.keys(lifted)
    .filter((key) => !isEmpty(given[key]) && String(given[key]) !== String(lifted[key]))
    .map((key) => ({ key, reason: 'It has another value inside filters.', fix: 'Give it once, beside filters.' }));
  if (issues.length > 0) throw new NetBoxError('refused', 'The arguments were refused.', { issues });
  return { ...given, ...lifted, filters: pick(filters, (_value, key) => !OPTIONS.includes(key)) };
}
