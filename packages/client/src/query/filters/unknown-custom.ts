import { splitKey, useWhere } from '@netbox-ts/catalog';
import { nearestAdvice } from '../../base/nearest.js';
import type { Issue } from '../../base/netbox-error.js';
import { andUnnoticed } from '../names.js';
import type { Scope } from '../scope.js';

/** What is wrong with a key that names no custom field which it could use. `names` are the type's custom fields. */
export function unknownCustomIssue({ type, key, path }: Scope['customKeys'][number], names: readonly string[]): Issue {
  const known = [...new Set(names)].map((name) => `cf_${name}`);
  const { base } = splitKey(key);
  if (known.includes(base)) {
    const isIncluded = path.includes('include.') && !path.includes('filters.');
    const reason = isIncluded
      ? 'This custom field holds no objects.'
      : `${type.model.dialect.name} ignores filters on this custom field.`;
    return { key: path + key, reason, fix: isIncluded ? 'Select custom_fields.' : useWhere(base) };
  }
  const others = known.length > 0 ? `It has ${known.join(', ')}.` : 'It has none that this token can see.';
  return {
    key: path + key,
    reason: `${type.label} has no such custom field${andUnnoticed(type)}`,
    fix: nearestAdvice(base, known, '', others),
  };
}
