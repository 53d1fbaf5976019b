import { expect, it } from 'vitest';
import { spansOf } from './related-rows.js';

it('keeps reserved units apart from free ones', () => {
  const unit = (id, reserved) => ({ id, face: { value: 'front' }, occupied: false, device: null, reserved });
  expect(spansOf([unit(2.5, true), unit(2, true), unit(1.5, false), unit(1, false)], String)).toEqual([
    { face: 'front', from: 2, to: 2.5, occupied: false, reserved: true },
    { face: 'front', from: 1, to: 1.5, occupied: false },
  ]);
});
