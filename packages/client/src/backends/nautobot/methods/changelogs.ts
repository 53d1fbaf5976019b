import { NetBoxError } from '../../../base/netbox-error.js';
import { isPlainObject, type Row } from '../../../base/records.js';
import { getObjects } from '../../../methods/lists.js';
import type { Page } from '../../../methods/types/results.js';
import { type Options, subjectOf } from '../../common/change-subject.js';
import { CHANGELOG } from '../secrets.js';
import type { Session } from '../session.js';

/** A page of the change log, newest first. A UUID names one object, so `objectId` needs no type beside it. */
export async function changelogs(session: Session, options: Options = {}): Promise<Page<Row>> {
  const subject = subjectOf(options, false);
  const { objectType: _, objectId: __, filters = {}, ordering = ['-time'], ...rest } = options;
  const conditions = isPlainObject(filters) ? { ...filters, ...subject } : filters;
  return getObjects(session, CHANGELOG.label, { ...rest, ordering, filters: conditions });
}

export function changes(): never {
  throw new NetBoxError('refused', "Nautobot's change log has only times, so no cursor could give each change once.", {
    fix: 'Use watch to keep an answer current, or changelogs with time__gte.',
  });
}
