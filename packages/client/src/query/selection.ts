import { relationsOf, type TypeModel } from '@netbox-ts/catalog';
import { nearestAdvice } from '../base/nearest.js';
import type { Issue } from '../base/netbox-error.js';
import { MOST_ISSUES, typeIssues } from '../base/options.js';
import { show } from '../base/show.js';
import { andUnnoticed } from './names.js';
import { isComputedCount, sortField } from './query.js';

export function selectionIssues(type: TypeModel, fields: unknown, brief: unknown): Issue[] {
  const issues = typeIssues('brief', brief, 'boolean');
  const { name, hasBrief } = type.model.dialect;
  if (brief === true && !hasBrief)
    return [
      {
        key: 'brief',
        reason: `${name} has no short form of its rows.`,
        fix: 'Name the fields that you want in fields.',
      },
    ];
  if (fields === undefined) return issues;
  if (!Array.isArray(fields) || fields.length === 0) {
    const reason = Array.isArray(fields) ? 'An empty list selects nothing.' : `${show(fields)} is not a list.`;
    return [
      ...issues,
      { key: 'fields', reason, fix: "Give names, as in ['id', 'name'], or leave it out for whole rows." },
    ];
  }
  if (brief === true)
    issues.push({ key: 'brief', reason: `${name} ignores it beside fields.`, fix: 'Give one of the two.' });
  for (const field of fields.filter((name) => !type.fields.has(name)).slice(0, MOST_ISSUES)) {
    const reason = `${type.label} has no field ${show(field)}${andUnnoticed(type, 'leave it out')}`;
    issues.push({ key: 'fields', reason, fix: fieldAdvice(type, field) });
  }
  return issues;
}

function fieldAdvice(type: TypeModel, field: unknown): string {
  const name = typeof field === 'string' ? field : '';
  if (name.startsWith('cf_') && type.fields.has('custom_fields')) return 'Select custom_fields.';
  const [head = ''] = name.split(/\.|__|_id$/);
  if (type.fields.has(head))
    return `Select ${head}: it comes with its own id and name. For its other fields, use include.`;
  if (type.model.type(type.label) && relationsOf(type).has(head))
    return `It is a relation: use include: { ${head}: true }.`;
  return nearestAdvice(name, type.fields.keys(), 'fields', `Its fields: ${[...type.fields.keys()].join(', ')}.`);
}

/** `'site,-name'` and `['site', '-name']` are the same sort. */
export function orderingTerms(ordering: unknown): unknown[] {
  if (ordering === undefined) return [];
  const given: unknown[] = Array.isArray(ordering) ? [...ordering] : [ordering];
  return given.flatMap((term) => (typeof term === 'string' ? term.split(',').map((part) => part.trim()) : [term]));
}

export function orderingIssues(type: TypeModel, terms: readonly unknown[], brief: unknown): Issue[] {
  if (terms.length > type.fields.size)
    return [{ key: 'ordering', reason: 'It has more terms than the type has fields.', fix: 'Name each once.' }];
  return terms.flatMap((term) => {
    const name = typeof term === 'string' ? sortField(term) : '';
    const field = type.fields.get(name);
    if (!field?.sortable) {
      const sortable = [...type.fields].flatMap(([other, { sortable }]) => (sortable ? other : []));
      const reason = field
        ? `${type.model.dialect.name} cannot sort ${type.label} by ${name}.`
        : `${type.label} has no field ${show(term)}${andUnnoticed(type)}`;
      return {
        key: 'ordering',
        reason,
        fix: nearestAdvice(name, sortable, 'sortable fields', `It sorts by ${sortable.join(', ')}.`),
      };
    }
    if (brief !== true || !isComputedCount(name) || type.filters.has(name)) return [];
    return {
      key: 'ordering',
      reason: `${type.model.dialect.name} can crash when it sorts brief rows by ${name}.`,
      fix: 'Use fields instead of brief.',
    };
  });
}
