import type { FilterRule, TypeModel } from '@netbox-ts/catalog';
import { type Judgement, type Trial, unprovable } from '../finding.js';
import type { Subject } from '../subject.js';

const MOST_LISTED = 50;

/** A row's counts and sums must be the same under a filter that joins another table as without it. */
export function figureTrials(subject: Subject): Trial[] {
  const figures = figuresOf(subject.type);
  if (figures.length === 0) return [];
  return subject.bareRules
    .filter((rule) => mayJoinMany(subject.type, rule))
    .map((rule) => ({ name: rule.key, run: () => judge(subject, rule, figures) }));
}

function figuresOf({ model, label, fields }: TypeModel): string[] {
  const declared = model.catalog.types[label]?.fields ?? {};
  return [...fields]
    .filter(([name, { kind }]) => declared[name]?.readOnly && (kind === 'number' || name === 'utilization'))
    .map(([name]) => name)
    .filter((name) => !/^(id|_depth)$|_id$/.test(name));
}

/** A filter on the row's own column, or on the one object that it points at, cannot repeat the row. */
function mayJoinMany({ fields }: TypeModel, { base }: FilterRule): boolean {
  const own = fields.get(base) ?? fields.get(base.replace(/_id$/, ''));
  return !own || own.kind === 'list';
}

async function judge(subject: Subject, rule: FilterRule, figures: string[]): Promise<Judgement> {
  const probe = await subject.probe(rule);
  // A row is joined once for each value of a list that it has, so the list holds them all.
  const isListed = rule.list === 'any' && rule.target && probe.values.length > 0;
  const value = isListed ? probe.values.slice(0, MOST_LISTED) : (await probe.witnesses(rule))[0]?.value;
  if (value === undefined) return unprovable('no value gives rows');
  const options = { ...subject.conditions({ [rule.key]: value }), fields: ['id', ...figures] };
  const plain = new Map((await subject.rows()).map((row) => [row.id, row]));
  const shown = (await subject.world.client.getAll(subject.type.label, options)).flatMap((row) =>
    figures.map((field) => ({ id: row.id, field, got: row[field], wanted: plain.get(row.id)?.[field] })),
  );
  const fault = shown.find(({ got, wanted }) => got !== wanted);
  if (fault) return { verdict: 'wrong', detail: `${rule.key}=${value}: ${JSON.stringify(fault)}` };
  const couldMultiply = shown.some(({ wanted }) => Number.parseFloat(String(wanted)) > 0);
  return couldMultiply ? { verdict: 'proved', evidence: 'exact' } : unprovable('no row with a figure above 0');
}
