import { isRecord } from '../base/records.js';

/** Few answers hold such a number at all, and those need no walk. */
const LONG_ID = /id":\s*\d{16}/;

/** Whether parsing a REST answer has rounded the id of a row, or of an object that a row refers to. */
export function hasRoundedId(text: string, json: unknown): boolean {
  return LONG_ID.test(text) && holdsOne(isRecord(json) && Array.isArray(json.results) ? json.results : json, true);
}

/** Below a row, only an object with a link is NetBox's own. Any other may be a user's JSON, with any numbers. */
function holdsOne(value: unknown, isRow: boolean): boolean {
  if (Array.isArray(value)) return value.some((item) => holdsOne(item, isRow));
  if (!isRecord(value)) return false;
  const isObject = isRow || ('url' in value && 'display' in value);
  return Object.entries(value).some(([key, part]) =>
    typeof part === 'number'
      ? isObject && /(^|_)id$/.test(key) && part > Number.MAX_SAFE_INTEGER
      : holdsOne(part, false),
  );
}
