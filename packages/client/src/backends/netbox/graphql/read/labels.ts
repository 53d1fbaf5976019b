/** Whether `dcim.site` names the GraphQL model `Site`. A plugin may prefix its name: `netbox_dns.zone`, `NetBoxDNSZone`. */
export function isLabelOf(label: string, model: string): boolean {
  const name = model.toLowerCase();
  return label.endsWith(`.${name}`) || label.replace(/[._]/g, '') === name;
}
