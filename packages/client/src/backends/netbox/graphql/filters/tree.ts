import type { Condition } from './condition.js';

/** The condition and all below it, parents first. */
export function flatten(root: Condition, into: Condition[] = []): Condition[] {
  into.push(root);
  for (const child of root.children) flatten(child, into);
  return into;
}

/** From the root down to the condition itself. */
export function lineOf(condition: Condition): Condition[] {
  const line: Condition[] = [];
  for (let at: Condition | undefined = condition; at; at = at.parent) line.push(at);
  return line.reverse();
}

export function isBelow(condition: Condition, holds: (ancestor: Condition) => boolean): boolean {
  for (let at = condition.parent; at; at = at.parent) if (holds(at)) return true;
  return false;
}

/** Whether it stands under a NOT that reaches the database. Django cancels two with nothing else between them. */
export function isNegated(condition: Condition): boolean {
  let isOpen = false;
  for (const step of lineOf(condition).slice(0, -1)) {
    if (step.key === 'NOT') isOpen = !isOpen;
    if (isOpen && step.children.filter(({ role }) => role !== 'distinct').length > 1) return true;
  }
  return isOpen;
}

export function childOf(condition: Condition | undefined, key: string): Condition | undefined {
  return condition?.children.find((child) => child.key === key);
}

/** The column that an operator applies to. */
export function columnOf(condition: Condition): Condition {
  return condition.role === 'operator' && condition.parent ? columnOf(condition.parent) : condition;
}

/** The children that must all hold: those other than OR and DISTINCT. */
export function conjuncts({ children }: Condition): Condition[] {
  return children.filter(({ key, role }) => key !== 'OR' && role !== 'distinct');
}

/** The conditions on a filter's own model, through any AND, OR and NOT. */
export function ownKeys({ children }: Condition): Condition[] {
  return children.flatMap((child) => (child.role === 'logic' ? ownKeys(child) : [child]));
}

/** The condition, and the others that reach `key` of the same joined table through any AND, OR and NOT. */
export function namesakes(condition: Condition, keys: readonly string[]): Condition[] {
  const within = (filter: Condition, key: string): Condition[] => ownKeys(filter).filter((each) => each.key === key);
  const line = lineOf(condition);
  let filters = line.slice(0, 1);
  for (const { role, key } of line.slice(1, -1)) {
    if (role === 'relation') filters = filters.flatMap((filter) => within(filter, key));
  }
  return keys.flatMap((key) => filters.flatMap((filter) => within(filter, key)));
}

/** Whether a row must meet both: an OR is an alternative to everything else in its object. */
export function areConjoined(one: Condition, other: Condition): boolean {
  const [left, right] = [lineOf(one), lineOf(other)];
  const fork = left.findIndex((step, depth) => step !== right[depth]);
  return left[fork]?.key !== 'OR' && right[fork]?.key !== 'OR';
}

export function itemsOf({ value }: Condition): unknown[] {
  return Array.isArray(value) ? value : [value];
}

/** Whether the filter joins a table in which an object can match more than one row. NOT makes a subquery instead. */
export function repeatsRows(root: Condition): boolean {
  const all = flatten(root);
  const joins = all.filter((condition) => condition.isToMany && !isNegated(condition));
  // With an OR, the other branch can keep every joined row.
  return joins.length > 0 && (all.some(({ key }) => key === 'OR') || !joins.every(namesOneTag));
}

function namesOneTag({ key, children }: Condition): boolean {
  return (
    key === 'tags' &&
    children.some((column) => /^(id|slug|name)$/.test(column.key) && (column.children[0]?.key ?? 'exact') === 'exact')
  );
}
