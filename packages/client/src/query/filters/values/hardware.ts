import { expected, type Speller } from './outcome.js';

const MAC = /^([\dA-F]{2}:){5}[\dA-F]{2}$/;
const WWN = /^([\dA-F]{2}:){7}[\dA-F]{2}$/;

export const spellMac: Speller = (value, rule) => {
  const text = colonForm(value);
  return MAC.test(text) ? text : expected('a MAC address', value, rule, "Give one such as '00:1A:2B:3C:4D:5E'.");
};

export const spellWwn: Speller = (value, rule) => {
  const text = colonForm(value);
  return WWN.test(text) ? text : expected('a WWN', value, rule, "Give one such as '50:01:43:80:12:34:56:78'.");
};

/** NetBox matches a part against the colon form only. */
export const spellMacPart: Speller = (value, rule) => {
  const isPart = typeof value === 'string' && /^[\da-f]{0,2}(:[\da-f]{2})*(:[\da-f]?)?$/i.test(value);
  if (isPart) return value;
  const whole = colonForm(value);
  return MAC.test(whole) || WWN.test(whole)
    ? whole
    : expected('part of an address in colon form', value, rule, "Give a part such as '1A:2B'.");
};

/** Regroups the dashed, dotted and bare spellings. */
function colonForm(value: unknown): string {
  const text = typeof value === 'string' ? value.trim().toUpperCase() : '';
  const isGrouped = /^(\w{2}(-\w{2}){5,7}|\w{4}([.:-]\w{4}){2,3}|\w{6}[:-]\w{6}|\w{12}|\w{16})$/.test(text);
  return isGrouped ? text.replace(/[.:-]/g, '').replace(/..(?!$)/g, '$&:') : text;
}
