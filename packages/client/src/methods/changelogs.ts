import { advice, remedy } from '@netbox-ts/catalog';
import type { Issue } from '../base/netbox-error.js';
import { checkOptionKeys, refuse } from '../base/options.js';
import { isPlainObject, type Row } from '../base/records.js';
import type { Session } from '../instance/context.js';
import type { QueryOptions } from '../query/check.js';
import type { Slice } from '../sources/source.js';
import { getObjects, PAGE_KEYS } from './lists.js';
import type { SignalOption } from './types/options.js';
import type { Page } from './types/results.js';

const SUBJECT = { objectType: 'changed_object_type', objectId: 'changed_object_id' } as const;

type Options = QueryOptions & SignalOption & Slice & { objectType?: unknown; objectId?: unknown };

export async function changelogs(session: Session, options: Options = {}): Promise<Page<Row>> {
  checkOptionKeys(options, [...Object.keys(SUBJECT), ...PAGE_KEYS], 'changelogs');
  const { objectType: _, objectId: __, filters = {}, ordering = ['-time', '-id'], ...rest } = options;
  // A key that is present and undefined is a condition that went missing on the way.
  const given = Object.entries(SUBJECT).filter(([option]) => option in options);
  const issues = given.flatMap(([option, key]): Issue[] => {
    if (options[option as keyof Options] == null) {
      return [
        {
          key: option,
          reason: 'Without a value it would drop the condition.',
          fix: 'Give a value, or leave the key out.',
        },
      ];
    }
    return isPlainObject(filters) && key in filters
      ? [{ key: option, reason: `The filters hold ${key} too.`, fix: 'Give one of the two.' }]
      : [];
  });
  const namesType =
    'objectType' in options ||
    (isPlainObject(filters) && Object.keys(filters).some((key) => key.startsWith(SUBJECT.objectType)));
  if ('objectId' in options && !namesType) {
    const fix = advice`Give ${remedy('pass', 'objectType')} too.`;
    issues.push({ key: 'objectId', reason: 'Objects of different types share ids.', ...fix });
  }
  refuse('This read of the changelog', issues);
  const subject = Object.fromEntries(given.map(([option, key]) => [key, options[option as keyof Options]]));
  return getObjects(session, 'core.objectchange', {
    ...rest,
    ordering,
    filters: isPlainObject(filters) ? { ...filters, ...subject } : filters,
  });
}
