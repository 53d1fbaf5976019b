import type { TypeModel } from '@netbox-ts/catalog';
import { nearest } from '../base/nearest.js';
import type { Issue } from '../base/netbox-error.js';
import { typeIssues } from '../base/options.js';
import { show } from '../base/show.js';
import { sortField } from './query.js';

export function selectionIssues(type: TypeModel, fields: unknown, brief: unknown): Issue[] {
  const issues = typeIssues('brief', brief, 'boolean');
  if (fields === undefined) return issues;
  if (!Array.isArray(fields) || fields.length === 0) {
    const reason = Array.isArray(fields) ? 'An empty list selects nothing.' : `${show(fields)} is not a list.`;
    return [
      ...issues,
      { key: 'fields', reason, fix: "Give names, as in ['id', 'name'], or leave it out for whole rows." },
    ];
  }
  if (brief === true)
    issues.push({ key: 'brief', reason: 'NetBox ignores it beside fields.', fix: 'Give one of the two.' });
  for (const field of fields) {
    if (type.fields.has(field)) continue;
    const reason = `${type.label} has no field ${show(field)}, and NetBox would leave it out.`;
    issues.push({ key: 'fields', reason, fix: fieldAdvice(type, field) });
  }
  return issues;
}

function fieldAdvice(type: TypeModel, field: unknown): string {
  const name = typeof field === 'string' ? field : '';
  if (name.startsWith('cf_') && type.fields.has('custom_fields')) return 'Select custom_fields.';
  const [head = ''] = name.split(/\.|__|_id$/);
  if (type.fields.has(head)) return `Select ${head}: it comes with its own id and name.`;
  return `The nearest fields: ${nearest(name, type.fields.keys()).join(', ')}.`;
}

/** `'site,-name'` and `['site', '-name']` are the same sort. */
export function orderingTerms(ordering: unknown): unknown[] {
  if (ordering === undefined) return [];
  const given: unknown[] = Array.isArray(ordering) ? [...ordering] : [ordering];
  return given.flatMap((term) => (typeof term === 'string' ? term.split(',').map((part) => part.trim()) : [term]));
}

export function orderingIssues(type: TypeModel, terms: readonly unknown[], brief: unknown): Issue[] {
  return terms.flatMap((term) => {
    const name = typeof term === 'string' ? sortField(term) : '';
    const field = type.fields.get(name);
    if (!field?.sortable) {
      const sortable = [...type.fields].flatMap(([other, { sortable }]) => (sortable ? other : []));
      const reason = field
        ? `NetBox cannot sort ${type.label} by ${name}.`
        : `${type.label} has no field ${show(term)}, and NetBox would ignore it.`;
      return { key: 'ordering', reason, fix: `The nearest sortable fields: ${nearest(name, sortable).join(', ')}.` };
    }
    if (brief !== true || !name.endsWith('_count') || type.filters.has(name)) return [];
    return {
      key: 'ordering',
      reason: `NetBox can crash when it sorts brief rows by ${name}.`,
      fix: 'Use fields instead of brief.',
    };
  });
}
