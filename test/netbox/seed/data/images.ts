import { call } from '../../api.js';
import type { Seeder } from '../seeder.js';

/** Black PNGs, by width and height. */
const PNG = {
  '1x2': 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAACAQAAAACx+ouKAAAADElEQVR4nGNgYGAAAAAEAAH2FzhVAAAAAElFTkSuQmCC',
  '3x4': 'iVBORw0KGgoAAAANSUhEUgAAAAMAAAAEAQAAAABjVriqAAAAC0lEQVR4nGNggAAAAAgAAbdYc5UAAAAASUVORK5CYII=',
  '5x6': 'iVBORw0KGgoAAAANSUhEUgAAAAUAAAAGAQAAAAAjgGnmAAAAC0lEQVR4nGNgQAAAAAwAAXxMRMIAAAAASUVORK5CYII=',
};

function form(fields: Record<string, string | number>, images: Record<string, keyof typeof PNG>): FormData {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) data.set(name, String(value));
  for (const [name, size] of Object.entries(images)) {
    data.set(name, new Blob([Buffer.from(PNG[size], 'base64')], { type: 'image/png' }), `${size}.png`);
  }
  return data;
}

export async function seedImages(seed: Seeder): Promise<void> {
  const attach = (type: string, reference: string, size: keyof typeof PNG, text: Record<string, string>) => {
    const fields = { object_type: type, object_id: seed.id(reference), ...text };
    return call(seed.server, 'POST', 'api/extras/image-attachments/', form(fields, { image: size }));
  };
  await attach('dcim.site', 'site:alpha', '1x2', { name: 'Entrance', description: 'From the road' });
  await attach('dcim.rack', 'rack:b1', '3x4', { name: 'Rear view', description: 'Doors open' });
  await attach('dcim.device', 'device:c', '5x6', {});

  const router = `api/dcim/device-types/${seed.id('devicetype:router')}/`;
  await call(seed.server, 'PATCH', router, form({}, { front_image: '3x4', rear_image: '5x6' }));
}
