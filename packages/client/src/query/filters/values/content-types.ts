import type { Model } from '@netbox-ts/catalog';
import { nearestAdvice } from '../../../base/nearest.js';
import { expected, type Speller } from './outcome.js';
import { spellInteger } from './scalars.js';

/** A label of an app that the types do not know passes here, and is looked up on the instance. */
export const spellContentType: Speller = (value, rule, { model }) => {
  const text = typeof value === 'string' ? value.trim().toLowerCase() : '';
  const label = model.aliases.get(text) ?? text;
  if (knowsLabel(model, label)) return label;
  const app = /^(\w+\.)\w+$/.exec(label)?.[1];
  const labels = [...model.labels, ...(model.catalog.otherLabels ?? [])];
  if (app && !(model.catalog.otherLabels && labels.some((known) => known.startsWith(app)))) return label;
  const fix = nearestAdvice(text, labels, '', "Give a label, such as 'dcim.site'.");
  return expected('an object type', value, rule, fix);
};

/** A label is swapped for the instance's id before the read. */
export const spellContentTypeId: Speller = (value, rule, type) =>
  (typeof value === 'string' && !/^\s*\d+\s*$/.test(value) ? spellContentType : spellInteger)(value, rule, type);

export function knowsLabel({ catalog }: Model, label: string): boolean {
  return Object.hasOwn(catalog.types, label) || catalog.otherLabels?.includes(label) === true;
}
