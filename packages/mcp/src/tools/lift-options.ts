import { isEmpty, pick, type Row } from '@netbox-ts/client/base/records';
import { checkInput } from '@netbox-ts/shared/input-limits';
import { refuseAll } from '@netbox-ts/shared/refuse';
import { object } from './arguments.js';

const OPTIONS = ['limit', 'offset', 'fields', 'brief', 'ordering'];

/** Moves paging and field choices out of `filters`, where prompts for NetBox Labs' server put them. */
export function liftOptions(given: Readonly<Row>): Readonly<Row> {
  const filters = object().safeParse(given.filters).data;
  if (filters === undefined) return given;
  checkInput({ filters });
  const lifted = pick(filters, (value, key) => OPTIONS.includes(key) && !isEmpty(value));
  const issues = Object.keys(lifted)
    .filter((key) => !isEmpty(given[key]) && textOf(given[key]) !== textOf(lifted[key]))
    .map((key) => ({ key, reason: 'It has another value inside filters.', fix: 'Give it once, beside filters.' }));
  if (issues.length > 0) refuseAll(issues);
  return { ...given, ...lifted, filters: pick(filters, (_value, key) => !OPTIONS.includes(key)) };
}

/** 5 and '5' are the same, and so are a list and its names between commas. */
function textOf(value: unknown): string {
  return [value]
    .flat()
    .map((item) => (typeof item === 'object' ? JSON.stringify(item) : item))
    .join();
}
