import { inRange } from '@netbox-ts/catalog';
import { CUSTOM_FIELDS } from '../netbox/seed/known.js';
import { live, raw } from './netbox.js';

export const CUSTOM = {
  ...CUSTOM_FIELDS,
  loose: CUSTOM_FIELDS.textLoose,
  text: CUSTOM_FIELDS.textExact,
  unfilterable: CUSTOM_FIELDS.filteringDisabled,
};

const SPELLINGS = {
  swapcase: (text) => text.replace(/[a-z]/gi, (letter) => (letter < 'a' ? letter.toLowerCase() : letter.toUpperCase())),
  host: (text) => text.split('/')[0],
  milliseconds: (text) => new Date(text).toISOString(),
};

export const valueAt = (row, field) => field.split('.').reduce((inner, key) => inner?.[key], row);

/** Replaces each `<path#field>` with that field of the first row at `path`. */
export async function filled(request) {
  const [placeholder, path, field, spelling] = /<([^<>#]+)#([\w.]+)(?:\|(\w+))?>/.exec(request) ?? [];
  if (!placeholder) return request;
  const found = valueAt((await get(path)).body.results?.[0], field);
  // From NetBox 4.7, a custom field's choice comes with its label.
  const value = found?.value ?? found;
  if (value == null) throw new Error(`The data set has nothing at ${placeholder}`);
  return filled(request.replace(placeholder, encodeURIComponent(spelling ? SPELLINGS[spelling](value) : value)));
}

/** NetBox's own answer to a request that is written as in a proof. */
export async function get(request) {
  const named = request.replace(/cf_<(\w+)>/g, (_, kind) => `cf_${CUSTOM[kind]}`);
  const [path, query = ''] = (await filled(named)).split('?');
  const list = inRange(live.version, { until: '4.4' })
    ? path.replace('core/object-types', 'extras/object-types')
    : path;
  return raw(`${list}/?${query}&limit=1000${/(^|&)(start|ordering)=/.test(query) ? '' : '&ordering=id'}`);
}
