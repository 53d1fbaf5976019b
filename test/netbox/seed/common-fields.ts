import type { Row } from './rows.js';

/** Beyond this many rows of a type, more variety would only cost time. */
const VARIED_ROWS = 5;

/**
 * Values for the optional fields that many types share, by the row's place in its type.
 * The first two rows differ in each and the third has none, so any filter on them both keeps
 * and excludes a row. A row's own values win; `undefined` leaves a field unset.
 */
export function commonFields(type: string, index: number, fields: Set<string>): Row {
  if (index >= VARIED_ROWS || index === 2) return {};
  const pick = <T>(even: T, odd: T): T => (index % 3 === 0 ? even : odd);
  const model = type.split('.')[1];
  const number = index + 1;
  return {
    description: `${pick('Primary', 'Standby')} ${model} ${number}`,
    comments: pick('Checked during the spring audit.', 'Due for replacement.'),
    tags: [['@tag:gold', '@tag:monitored'], ['@tag:monitored'], [], ['@tag:legacy']][index],
    owner: pick('@owner:Network team', '@owner:Facilities team'),
    tenant: pick('@tenant:dunder', '@tenant:research'),
    config_template: pick('@configtemplate:Router base', '@configtemplate:Switch base'),
    label: `${pick('Left', 'Right')} ${number}`,
    color: pick('f44336', '2196f3'),
    serial: `${pick('AbC', 'XyZ')}-${number}00`,
    asset_tag: `${pick('OWNED', 'LEASED')}-${model}-${number}`,
    part_id: `${pick('PX', 'QZ')}-${number}`,
    part_number: `${pick('PX', 'QZ')}-${number}`,
    facility: `${pick('Harbour', 'Uptown')} ${number}`,
    facility_id: `${pick('HB', 'UP')}-${number}`,
    end_of_life: pick('2031-06-30', '2034-01-31'),
    cooling_method: pick('air', 'liquid'),
    // Elsewhere `weight` is a sort order.
    ...(fields.has('weight_unit') && { weight: pick(12.5, 40), weight_unit: pick('kg', 'lb') }),
  };
}
