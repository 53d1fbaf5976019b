import type { Link, Relation, TypeModel } from '@netbox-ts/catalog';
import type { Term } from '../../../query/query.js';

/* Nautobot's filters and counts see the rows that it hides from a token. Each of these has a live proof. */

/** Every type's filters of these names go through contact associations, whatever relation has the same name. */
const OTHER_MEANINGS = /^(contacts|teams)$/;

/** The term for the rows that have a far row, or that have none, if the type has such a filter. */
export function presenceTerm(type: TypeModel, relation: Relation, hasOne: boolean): Term | undefined {
  const names = namesOf(type, relation).filter((name) => !OTHER_MEANINGS.test(name));
  // An app may mean anything by `has_`.
  const keys = names.flatMap((name) => [`${name}__isnull`, ...(isCore(type) ? [`has_${name}`] : [])]);
  const rule = keys.map((key) => type.filters.get(key)).find((each) => each?.kind === 'boolean');
  // A filter with a remedy also finds rows that have one, where they have an assignment of another kind too.
  if (!rule || (rule.remedies && !hasOne)) return undefined;
  // The lookup tells the planner that in a tree this is about the row itself.
  return { rule: { ...rule, lookup: 'isnull' }, values: [String(hasOne === rule.key.startsWith('has_'))] };
}

/** The field that counts a row's far rows, such as `device_count` for `devices`. */
export function counterOf(type: TypeModel, relation: Relation): string | undefined {
  const names = namesOf(type, relation).map((name) => name.replaceAll('_', ''));
  const counts = (field: string): boolean => {
    const stem = field.slice(0, -'_count'.length).replaceAll('_', '');
    return names.includes(`${stem}s`) || names.includes(`${stem}es`);
  };
  return isCore(type) ? [...type.fields.keys()].find((field) => field.endsWith('_count') && counts(field)) : undefined;
}

/** A row has as many `prefix_assignments` as `prefixes`. Those to a device or interface can be to a virtual one. */
function namesOf({ label }: TypeModel, { name, direction, links }: Relation): string[] {
  const { holder, field } = links[0] as Link;
  if (direction === 'backward' && holder === label && field === 'parent') return ['children'];
  const assigned = /^(\w+)_assignments$/.exec(name)?.[1];
  return assigned && !/^(device|interface)$/.test(assigned) ? [name, `${assigned}s`, `${assigned}es`] : [name];
}

function isCore({ endpoint }: TypeModel): boolean {
  return !endpoint.startsWith('plugins/');
}
