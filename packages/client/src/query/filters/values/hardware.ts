import { expected, type Speller } from './outcome.js';

const MAC = /^([\dA-F]{2}:){5}[\dA-F]{2}$/;
const WWN = /^([\dA-F]{2}:){7}[\dA-F]{2}$/;
const PART = /^([\dA-F]{2}:){2,7}[\dA-F]{2}$/;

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
  const regrouped = colonForm(value);
  return PART.test(regrouped)
    ? regrouped
    : expected('part of an address in colon form', value, rule, "Give a part such as '1A:2B'.");
};

/** Regroups the dashed, dotted, spaced and bare spellings, and restores the zeros that `arp` leaves out. */
function colonForm(value: unknown): string {
  const text = typeof value === 'string' ? value.trim().toUpperCase() : '';
  if (/^\w\w?((:\w\w?){5}|(:\w\w?){7})$/.test(text)) return text.replace(/\b\w\b/g, '0$&');
  const isGrouped =
    /^(\w{2}(-\w{2}){2,7}|\w{2}([. ]\w{2}){5,7}|\w{4}\.\w{4}|\w{4}([.: -]\w{4}){2,3}|\w{6}[:-]\w{6}|\w{12}|\w{16})$/.test(
      text,
    );
  return isGrouped ? text.replace(/[.: -]/g, '').replace(/..(?!$)/g, '$&:') : text;
}
