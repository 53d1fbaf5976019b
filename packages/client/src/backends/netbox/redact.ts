import { maskingOf } from '../common/masking.js';
import { CHANGELOG, maskSnapshot, SECRET_HOLDERS, SNAPSHOT_FIELDS } from './secrets.js';

export const MASKING = maskingOf({
  holders: SECRET_HOLDERS,
  changelogs: [CHANGELOG.label],
  snapshotFields: SNAPSHOT_FIELDS,
  maskSnapshot,
});
