import type { Space } from './space.js';

export { claimWarnings, MOST_NAMED, uncheckedWarning } from '../../common/related/claims.js';

export function markWarnings({ isMarked, isRange }: Space): string[] {
  if (!isMarked) return [];
  return [`This ${isRange ? 'range' : 'prefix'} is marked as fully utilized, so what is listed may be in use.`];
}
