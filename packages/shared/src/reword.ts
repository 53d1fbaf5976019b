import { print, type Spelling, sourceOf, type Text } from '@netbox-ts/catalog/remedy';
import { type Issue, NetBoxError } from 'netbox-ts/core/public';

export {
  type Condition,
  condition,
  type Example,
  print,
  type Spelling,
  sourceOf,
  type Text,
} from '@netbox-ts/catalog/remedy';
export { takingAdvice } from '@netbox-ts/client/base/warnings';

/** An error in a front end's spelling. `options` has its names for the options that can be an issue's key. */
export function rewordError(error: NetBoxError, spelling: Spelling, options: Spelling['names'] = {}): NetBoxError {
  const issues = error.issues.map((shown) => {
    const { key, fix, isFilter, remedies: _, ...issue } = sourceOf<Issue & { isFilter?: true }>(shown);
    const own = !isFilter && Object.hasOwn(options, key) ? options[key] : undefined;
    return { key: own ?? key, ...issue, fix: print(fix, spelling) };
  });
  const { summary = error.message } = sourceOf<Error & { summary?: Text }>(error);
  return new NetBoxError(error.code, print(summary, spelling), { issues });
}

/** A result's `warnings` with their parts. It must be the result's own list, since a copy has only the strings. */
export function sourcesOf(warnings: readonly Text[]): Text[] {
  return warnings.map((shown, at) => sourceOf(warnings)[at] ?? shown);
}
