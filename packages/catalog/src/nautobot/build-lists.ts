import { type Document, referenceOf, type Schema } from '../build/document.js';

/**
 * From 3.0 the document leaves out most lists of related objects, which a row has under `exclude_m2m=false`. Those that
 * can be written are found in the description of a write. These cannot, so they are listed by the row's component.
 */
const READ_ONLY: Readonly<Record<string, readonly string[]>> = {
  CloudNetwork: ['prefixes'],
  CloudService: ['cloud_networks'],
  ControllerManagedDeviceGroup: ['radio_profiles', 'wireless_networks'],
  Device: ['clusters'],
  DeviceType: ['software_image_files'],
  DynamicGroup: ['children'],
  IPAddress: ['interfaces', 'nat_outside_list', 'vm_interfaces'],
  Interface: ['ip_addresses'],
  InterfaceRedundancyGroup: ['interfaces'],
  Job: ['job_queues'],
  JobResult: ['files'],
  LoadBalancerPoolMember: ['certificate_profiles'],
  Prefix: ['locations', 'vrfs'],
  ScheduledJob: ['associated_approval_workflows'],
  SecretsGroup: ['secrets'],
  User: ['default_saved_views'],
  VLAN: ['locations'],
  VMInterface: ['ip_addresses'],
  VPNProfile: ['vpn_phase1_policies', 'vpn_phase2_policies'],
  VRF: ['devices', 'prefixes', 'virtual_device_contexts', 'virtual_machines'],
  VirtualDeviceContext: ['interfaces'],
  VirtualServer: ['certificate_profiles'],
};

const TEXT: Schema = { type: 'string' };
const RELATED_OBJECTS: Schema = {
  type: 'array',
  items: { type: 'object', properties: { id: TEXT, object_type: TEXT, url: TEXT } },
};

interface Write {
  patch?: { requestBody?: { content?: Record<string, { schema?: Schema }> } };
}

/** The document with those lists in its rows. A snapshot keeps no writes, so it is made from this. */
export function withHiddenLists(document: Document, version: string): Document {
  if (Number.parseInt(version, 10) < 3) return document;
  const schemas = { ...document.components.schemas };
  for (const [path, item] of Object.entries(document.paths)) {
    const name = referenceOf(item?.get?.responses?.[200]?.content?.['application/json']?.schema) ?? '';
    const row = schemas[name];
    if (!path.endsWith('/{id}/') || !row?.properties) continue;
    const write = referenceOf((item as Write).patch?.requestBody?.content?.['application/json']?.schema);
    const writable = Object.entries(schemas[write ?? '']?.properties ?? {}).flatMap(([field, { items }]) =>
      (schemas[referenceOf(items) ?? ''] ?? items)?.properties?.id ? field : [],
    );
    const hidden = [...writable, ...(READ_ONLY[name] ?? [])].filter((field) => !row.properties?.[field]);
    const lists = Object.fromEntries(hidden.map((field) => [field, RELATED_OBJECTS]));
    schemas[name] = { ...row, properties: { ...row.properties, ...lists } };
  }
  return { ...document, components: { schemas } };
}
