import { NetBoxError } from 'netbox-ts/live';

/** An API pads its JSON, so this many times the limit on an answer may still fit; more is not worth holding in memory. */
export const RAW_SIZE_FACTOR = 16;

/** `what` says what was measured and leads up to its size, as in "The answer is". */
export function tooLarge(what: string, bytes: number, limitKb: number): NetBoxError {
  return new NetBoxError(
    'response_too_large',
    `${what} ${Math.ceil(bytes / 1024)} KB, and the limit is ${limitKb} KB.`,
  );
}
