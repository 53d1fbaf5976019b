import type { Row } from '../../../base/records.js';

/** The fields that {@link nameIn} reads. */
export const NAME_NEEDS = ['display', 'action', 'user_name', 'changed_object_type'];

/**
 * What an entry's object was called at the time. Before 4.5 NetBox sends that only inside the entry's own `display`,
 * as in `IPAM | IP address 10.0.0.1/24 deleted by admin`. The kind of object stays where it cannot be told from the
 * name, as in another language.
 */
export function nameIn({ display, action, user_name, changed_object_type }: Row): string {
  const end = ` ${String((action as Row | undefined)?.label).toLowerCase()} by ${user_name}`;
  const text = String(display).replace(/^.*? \| /, '');
  const words = (text.endsWith(end) ? text.slice(0, -end.length) : text).split(' ');
  const isKind = (_: string, at: number): boolean =>
    String(changed_object_type).endsWith(
      words
        .slice(0, at + 1)
        .join('')
        .toLowerCase(),
    );
  return words.slice(words.findIndex(isKind) + 1).join(' ');
}
