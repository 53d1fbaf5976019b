import type { Condition } from '../remedy.js';

const SCOPED = /^(ipam\.prefix|virtualization\.cluster|wireless\.wirelesslan)$/;

/** NetBox's filters that go through a relation to several types, each with its nested form. */
const ACROSS_TYPES: readonly { types: RegExp; filter: string; form(inner: Condition): Condition }[] = [
  { types: SCOPED, filter: 'site', form: (inner) => ({ scope: atSite(inner) }) },
  {
    types: /^circuits\.circuit$/,
    filter: 'site',
    form: (inner) => ({ circuit_terminations: { some: { termination: atSite(inner) } } }),
  },
  {
    types: /^(ipam\.ipaddress|dcim\.macaddress)$/,
    filter: 'device',
    form: (inner) => ({ assigned_object: { 'dcim.interface': { device: inner } } }),
  },
  {
    types: /^(ipam\.ipaddress|dcim\.macaddress)$/,
    filter: 'virtual_machine',
    form: (inner) => ({ assigned_object: { 'virtualization.vminterface': { virtual_machine: inner } } }),
  },
];

function atSite(inner: Condition): Condition {
  return { 'dcim.site': inner, 'dcim.location': { site: inner } };
}

export function acrossTypes(label: string, name: string, inner: Condition): Condition | undefined {
  return ACROSS_TYPES.find(({ types, filter }) => filter === name && types.test(label))?.form(inner);
}
