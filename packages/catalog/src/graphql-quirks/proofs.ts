import type { Proof } from './quirk.js';

/** The query for the ids that `filters` selects from a model's root list. */
export function list(model: string, filters: string): string {
  return `{${model}_list(filters:{${filters}}){id}}`;
}

/** A proof on one root list. `truth` is a REST path, or the filters that say what was meant. */
export function proof(model: string, filters: string, gives: Proof['gives'], truth?: string): Proof {
  const query = list(model, filters);
  if (truth === undefined) return { query, gives };
  return { query, gives, truth: /^\w+\//.test(truth) ? truth : list(model, truth) };
}

export function bySlug(slug: string): string {
  return `slug:{exact:"${slug}"}`;
}
