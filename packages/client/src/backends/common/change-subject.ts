import { advice, remedy } from '@netbox-ts/catalog';
import type { Issue } from '../../base/netbox-error.js';
import { checkOptionKeys, refuse } from '../../base/options.js';
import { isPlainObject, type Row } from '../../base/records.js';
import type { Slice } from '../../engine/source.js';
import { PAGE_KEYS } from '../../methods/lists.js';
import type { SignalOption } from '../../methods/types/options.js';
import type { QueryOptions } from '../../query/check.js';

const SUBJECT = { objectType: 'changed_object_type', objectId: 'changed_object_id' } as const;

export type Options = QueryOptions &
  SignalOption &
  Slice & { limits?: unknown; objectType?: unknown; objectId?: unknown };

/** Checks the options of `changelogs`, and gives the filters that name the object which they ask about. */
export function subjectOf(options: Options, areIdsShared = true): Row {
  checkOptionKeys(options, [...Object.keys(SUBJECT), ...PAGE_KEYS], 'changelogs');
  const { filters } = options;
  // A key that is present and undefined is a condition that went missing on the way.
  const given = Object.entries(SUBJECT).filter(([option]) => option in options);
  const issues = given.flatMap(([option, key]): Issue[] => {
    const reason = 'Without a value it would drop the condition.';
    if (options[option as keyof Options] == null)
      return [{ key: option, reason, fix: 'Give a value, or leave the key out.' }];
    return isPlainObject(filters) && key in filters
      ? [{ key: option, reason: `The filters hold ${key} too.`, fix: 'Give one of the two.' }]
      : [];
  });
  const namesType =
    'objectType' in options ||
    (isPlainObject(filters) && Object.keys(filters).some((key) => key.startsWith(SUBJECT.objectType)));
  if (areIdsShared && 'objectId' in options && !namesType) {
    const fix = advice`Give ${remedy('pass', 'objectType')} too.`;
    issues.push({ key: 'objectId', reason: 'Objects of different types share ids.', fix });
  }
  refuse('This read of the changelog', issues);
  return Object.fromEntries(given.map(([option, key]) => [key, options[option as keyof Options]]));
}
