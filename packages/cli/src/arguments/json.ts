import { checkInput } from '@netbox-ts/shared/input-limits';
import { refuse } from '@netbox-ts/shared/refuse';

const TEXT_OR_KEY = /"(?:[^"\\]|\\.)*"\s*:?/g;

/** The JSON object that a flag holds. */
export function parseObject(flag: string, text: string, example: string): Record<string, unknown> {
  const fix = `Give one in single quotes, such as ${flag} '${example}'.`;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    refuse(flag, 'It is not JSON.', fix);
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) refuse(flag, 'It is not an object.', fix);
  checkInput({ [flag]: value });
  if (keysIn(text) !== keysIn(JSON.stringify(value)))
    refuse(flag, 'An object has the same key twice, and JSON would drop the first.', 'Give each key once.');
  return value as Record<string, unknown>;
}

function keysIn(json: string): number {
  return (json.match(TEXT_OR_KEY) ?? []).filter((token) => token.endsWith(':')).length;
}
