import {
  A_AND_B,
  advice,
  condition,
  type FilterRule,
  type Refusal,
  type Text,
  type TypeModel,
} from '@netbox-ts/catalog';
import { show } from '../../../base/show.js';

/** A value as NetBox wants it spelt, or why it cannot be sent. */
export type Outcome = string | Refusal;

export type Speller = (value: unknown, rule: FilterRule, type: TypeModel) => Outcome;

/** The refusal of a value of the wrong sort. Values joined by commas are the usual cause. */
export function expected(what: string, value: unknown, rule: FilterRule, fix: Text): Refusal {
  const isJoined = typeof value === 'string' && value.includes(',') && rule.list !== 'one';
  return {
    reason: `${show(value)} is not ${what}.`,
    fix: isJoined
      ? advice`The server does not split on commas: give a list, as in ${condition({ [rule.key]: A_AND_B })}.`
      : fix,
  };
}
