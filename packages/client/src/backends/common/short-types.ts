/** The words for types that people use every day. Both products have these labels. */
export const SHORT_TYPES: ReadonlyMap<string, string> = new Map([
  ['device', 'dcim.device'],
  ['interface', 'dcim.interface'],
  ['ip', 'ipam.ipaddress'],
  ['vm', 'virtualization.virtualmachine'],
]);
