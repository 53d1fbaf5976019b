import { relationsOf } from '@netbox-ts/catalog';
import { isPlainObject, type Row } from '../../../base/records.js';
import { getObjects } from '../../../methods/lists.js';
import type { Page } from '../../../methods/types/results.js';
import { type Options, subjectOf } from '../../common/change-subject.js';
import { servedType } from '../instance/served-type.js';
import type { Session } from '../session.js';
import { NAME_NEEDS, nameIn } from './change-name.js';
import { fillStates, SNAPSHOTS, STATE_NEEDS } from './change-states.js';

const CHANGE = 'core.objectchange';
const CABLE_END = 'dcim.cabletermination';

export async function changelogs(session: Session, options: Options = {}): Promise<Page<Row>> {
  const subject = subjectOf(options);
  const { objectType: _, objectId: __, filters = {}, ordering = ['-time', '-id'], ...rest } = options;
  const conditions = isPlainObject(filters) ? historyOf(session, subject, filters) : filters;
  return mendedPage(session, { ...rest, ordering, filters: conditions });
}

/** When a cable is deleted, most releases log nothing on its ports: only the deletion of each end, as a related change. */
function historyOf(session: Session, subject: Row, filters: Row): Row {
  const { changed_object_type: name, changed_object_id: ids } = subject;
  const label = typeof name === 'string' && session.typed.type(name)?.label;
  const ends = session.typed.type(CABLE_END);
  const takesCable =
    ends &&
    relationsOf(ends)
      .get('termination')
      ?.links.some(({ target }) => target === label);
  // A test's rows do not say what they are related to.
  if (!takesCable || ids === undefined || !session.verification) return { ...filters, ...subject };
  const unplugged = {
    changed_object_type: CABLE_END,
    action: 'delete',
    related_object_type: label,
    related_object_id: ids,
  };
  const history = { OR: [subject, unplugged] };
  return 'OR' in filters ? { AND: [filters, history] } : { ...filters, ...history };
}

/** A page with the states and names that NetBox left out, and with only the fields that were asked for. */
async function mendedPage(session: Session, options: Options): Promise<Page<Row>> {
  const { signal, limits } = options;
  const fields = Array.isArray(options.fields) ? options.fields : undefined;
  const omit = Array.isArray(options.omit) ? options.omit : [];
  const isAsked = (name: string): boolean => (fields?.includes(name) ?? true) && !omit.includes(name);
  const lacksName =
    fields?.includes('object_repr') &&
    ![session.typed.type(CHANGE), (await servedType(session, CHANGE, signal)).type].every((type) =>
      type?.fields.has('object_repr'),
    );
  const action = (options.filters as Row | null)?.action ?? 'update';
  const showsUpdates = [action].flat().includes('update') && SNAPSHOTS.some(isAsked);
  const needs = [...(showsUpdates ? STATE_NEEDS : []), ...(lacksName ? NAME_NEEDS : [])];
  const page = await getObjects(session, CHANGE, {
    ...options,
    ...(fields && { fields: [...fields.filter((name) => !lacksName || name !== 'object_repr'), ...needs] }),
    ...(omit.length > 0 && { omit: omit.filter((name) => !needs.includes(name)) }),
  });
  const unknown = await fillStates(page.results, (side) => getObjects(session, CHANGE, { ...side, signal, limits }));
  if (unknown.length > 0) {
    const ids = unknown.map(({ id }) => id).join(', ');
    page.warnings.push(`NetBox kept only one side of these updates, so what they changed is not known: ${ids}.`);
  }
  for (const row of page.results) {
    const isNameless = !fields && omit.length === 0 && row.changed_object === null;
    if (lacksName || isNameless) row.object_repr ??= nameIn(row);
    // Without its action, diffChange would take such an update for a creation.
    const kept = unknown.includes(row) ? 'action' : undefined;
    for (const name of needs) if (!isAsked(name) && name !== kept) delete row[name];
  }
  return page;
}
