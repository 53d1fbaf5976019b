import {
  advice,
  type Condition,
  condition,
  type FilterKind,
  type FilterRule,
  isNegated,
  isSubstring,
  type Refusal,
  relationsOf,
  type Text,
  type TypeModel,
} from '@netbox-ts/catalog';
import { show } from '../../../base/show.js';
import { nestedWay } from '../nested-advice.js';
import { spellAddressOrNetwork, spellHost, spellNetwork } from './addresses.js';
import { spellContentType, spellContentTypeId } from './content-types.js';
import { spellMac, spellMacPart, spellWwn } from './hardware.js';
import type { Outcome, Speller } from './outcome.js';
import { BLANK, spellBoolean, spellChoice, spellDecimal, spellInteger, spellText, spellUuid } from './scalars.js';
import { spellDate, spellDatetime, spellTimeZone } from './time.js';

const SPELLERS: Record<FilterKind, Speller> = {
  text: spellText,
  reference: spellText,
  integer: spellInteger,
  id: spellInteger,
  decimal: spellDecimal,
  boolean: spellBoolean,
  date: spellDate,
  datetime: spellDatetime,
  uuid: spellUuid,
  choice: spellChoice,
  contentType: spellContentType,
  contentTypeId: spellContentTypeId,
  network: spellNetwork,
  prefix: spellNetwork,
  address: spellHost,
  maskedAddress: spellHost,
  addressOrNetwork: spellAddressOrNetwork,
  mac: spellMac,
  macPart: spellMacPart,
  wwn: spellWwn,
  timeZone: spellTimeZone,
};

const LEAVE_OUT = 'For no condition, leave the key out.';
const UNSENDABLE = /[\0\p{Surrogate}]/u;

/** One value of one filter. */
export function spell(value: unknown, rule: FilterRule, type: TypeModel): Outcome {
  if (value === undefined) return { reason: 'undefined would drop the condition.', fix: `Give a value. ${LEAVE_OUT}` };
  if (value === null)
    return { reason: 'null would drop the condition.', fix: advice`${unsetAdvice(rule, type)} ${LEAVE_OUT}` };
  if (typeof value === 'number' && !Number.isFinite(value)) {
    return { reason: `${value} is not a value.`, fix: 'Check the calculation that produced it.' };
  }
  if (typeof value === 'string') {
    if (BLANK.test(value)) {
      return {
        reason: 'A blank value would drop the condition.',
        fix: advice`${unsetAdvice(rule, type)} ${LEAVE_OUT}`,
      };
    }
    if (UNSENDABLE.test(value)) {
      return { reason: `${show(value)} holds a NUL or half a character.`, fix: 'Remove it.' };
    }
    if (value.trim() === 'null' && rule.base !== 'q') return rule.takesNull ? 'null' : nullRefusal(rule, type);
  }
  const id = rule.takesId && spellUuid(value, rule, type);
  return typeof id === 'string' ? id : SPELLERS[rule.kind](value, rule, type);
}

function nullRefusal(rule: FilterRule, type: TypeModel): Refusal {
  const word = isSubstring(rule.lookup) || rule.lookup.endsWith('ie') ? rule.key : `${rule.base}__ie`;
  const forWord =
    rule.kind === 'text' && type.filters.has(word)
      ? advice` For the word itself, use ${condition({ [word]: 'NULL' })}.`
      : '';
  return {
    reason: "'null' does not find the unset rows on this filter.",
    fix: advice`${unsetAdvice(rule, type)}${forWord}`,
  };
}

/** How to ask for the rows where a filter's field is unset, or for a negated filter, set. */
export function unsetAdvice(rule: FilterRule, type: TypeModel): Text {
  const { filters } = type;
  const negated = isNegated(rule.lookup);
  const [rows, suffix] = negated ? ['assigned', '__n'] : ['unassigned', ''];
  const byNull = [rule.base, `${rule.base}_id`]
    .map((base) => filters.get(base + suffix))
    .find((other) => other?.takesNull);
  const use = (form: Condition): Text => advice`For ${rows} rows, use ${condition(form)}.`;
  if (byNull) return use({ [byNull.key]: 'null' });
  const isToMany = rule.kind === 'mac' && filters.has('primary_mac_address');
  const test = `${rule.base}__${type.model.dialect.unsetLookup}`;
  if (filters.has(test) && !isToMany) return use({ [test]: !negated });
  const byValue = use({ WHERE: { [rule.base]: { isNull: !negated } } });
  if (rule.base.startsWith('cf_')) return byValue;
  if (rule.kind === 'boolean' && relationsOf(type).get(rule.base)?.toMany)
    return advice`For rows without any, use ${condition({ [rule.base]: false })}.`;
  if (rule.kind === 'boolean') return 'Give true or false.';
  const relation = relationsOf(type).get(rule.base.replace(/_id$/, ''));
  if (relation && !relation.toMany && !relation.typeField) {
    return use(negated ? { [relation.name]: {} } : { NOT: { [relation.name]: {} } });
  }
  if (relation?.toMany) return use({ [relation.name]: { [negated ? 'some' : 'none']: {} } });
  if (type.fields.has(rule.base)) return byValue;
  const way = rule.target && nestedWay(type, rule.base.replace(/_id$/, ''), {});
  return way ? use(negated ? way : { NOT: way }) : "This filter has no 'null' form: put the condition on a relation.";
}
