import type { Model } from '@netbox-ts/catalog';
import { nearestAdvice } from '../base/nearest.js';
import { checkOptionKeys, refuse } from '../base/options.js';
import { show } from '../base/show.js';
import type { TypeQuery } from './types/options.js';

const PARTS = { withField: 'fields', withFilter: 'filters' } as const;

export function objectTypes(model: Model, query: TypeQuery = {}): string[] {
  checkOptionKeys(query, Object.keys(PARTS), 'objectTypes');
  let labels = [...model.labels];
  for (const [key, name] of Object.entries(query)) {
    const namesOf = (label: string): ReadonlyMap<string, unknown> | undefined =>
      model.type(label)?.[PARTS[key as keyof TypeQuery]];
    if (!model.labels.some((label) => namesOf(label)?.has(name))) {
      const known = new Set(model.labels.flatMap((label) => [...(namesOf(label)?.keys() ?? [])]));
      const fix = nearestAdvice(String(name), known, '', 'Check the name.');
      refuse('objectTypes', [{ key, reason: `No object type has ${show(name)}.`, fix }]);
    }
    labels = labels.filter((label) => namesOf(label)?.has(name));
  }
  return labels;
}
