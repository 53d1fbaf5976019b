import { SECRETS } from '../known.js';
import type { Seeder } from '../seeder.js';

export async function seedAutomation(seed: Seeder): Promise<void> {
  await seed.create('extras.webhook', {
    Chat: {
      payload_url: 'https://chat.example.invalid/hook',
      secret: SECRETS.webhook,
      additional_headers: `X-Api-Key: ${SECRETS.webhookHeader}`,
      body_template: '{"text": "{{ event }}"}',
      ca_file_path: '/etc/ssl/chat.pem',
      timeout: 10,
    },
    Inventory: {
      payload_url: 'https://cmdb.example.invalid/sync',
      secret: `old-${SECRETS.webhook}`,
      http_method: 'PUT',
      http_content_type: 'text/plain',
      additional_headers: 'X-Source: netbox',
      body_template: '{{ data }}',
      ca_file_path: '/opt/ca/cmdb.crt',
      timeout: 30,
    },
    Lab: { payload_url: 'http://lab.example.invalid/', ssl_verification: false },
  });
  // Rules that would call a webhook are disabled. The enabled one only notifies an empty group.
  await seed.create('extras.eventrule', {
    'Announce sites': {
      enabled: false,
      object_types: ['dcim.site'],
      event_types: ['object_created'],
      action_type: 'webhook',
      action_object: '@webhook:Chat',
      conditions: { attr: 'status.value', value: 'active' },
    },
    'Sync devices': {
      enabled: false,
      object_types: ['dcim.device'],
      event_types: ['object_updated', 'object_deleted'],
      action_type: 'webhook',
      action_object: '@webhook:Inventory',
    },
    'Note lost registries': {
      object_types: ['ipam.rir'],
      event_types: ['object_deleted'],
      action_type: 'notification',
      action_object: '@notificationgroup:Nobody',
    },
  });
  await seed.create('extras.customlink', {
    Graphs: {
      object_types: ['dcim.device'],
      link_text: 'Graphs',
      link_url: 'https://example.com/graphs/{{ object.pk }}',
      weight: 10,
      group_name: 'Monitoring',
      button_class: 'blue',
      new_window: true,
    },
    Map: {
      object_types: ['dcim.site'],
      link_text: 'Show on map',
      link_url: 'https://example.org/map',
      weight: 20,
      group_name: 'Places',
      button_class: 'green',
      enabled: false,
    },
    Wiki: { object_types: ['dcim.site', 'dcim.rack'], link_text: 'Wiki', link_url: 'https://example.net/wiki' },
  });
  await seed.create('extras.exporttemplate', {
    'Device names': {
      object_types: ['dcim.device'],
      template_code: '{{ queryset|join("\\n") }}',
      mime_type: 'text/csv',
      file_name: 'devices',
      file_extension: 'csv',
      environment_params: { trim_blocks: true },
    },
    'Site count': {
      object_types: ['dcim.site'],
      template_code: '{{ queryset|length }}',
      mime_type: 'application/json',
      file_name: 'sites',
      file_extension: 'json',
      as_attachment: false,
    },
    Blank: { object_types: ['dcim.rack'], template_code: '-' },
  });
}
