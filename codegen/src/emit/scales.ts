import type { TypeModel } from '@netbox-ts/catalog';
import { customKind, isAddress, isInCustomFields, isNumberInText } from '@netbox-ts/catalog/values';
import { quote } from './text.js';

const BY_KIND: Readonly<Record<string, string>> = { date: 'date', datetime: 'instant', json: 'json' };

/** How a type's fields compare, for those whose TypeScript type does not tell. */
export function emitScales(type: TypeModel): string {
  const own = [...type.fields].map(([name, { kind }]) => [
    name,
    kind === 'text' ? textScale(type, name) : BY_KIND[kind],
  ]);
  // A custom field of JSON may well hold one value, so it is left open.
  const custom = (type.customFields ?? [])
    .filter((field) => isInCustomFields(field) && customKind(field).kind !== 'json')
    .map((field) => [`cf_${field.name}`, BY_KIND[customKind(field).kind]]);
  const members = [...own, ...custom].flatMap(([name = '', scale]) =>
    scale ? `${quote(name)}: ${quote(scale)}; ` : [],
  );
  return `{ ${members.join('')}}`;
}

function textScale(type: TypeModel, name: string): string | undefined {
  if (isAddress(type, name)) return 'address';
  return isNumberInText(type, name) ? 'number' : undefined;
}
