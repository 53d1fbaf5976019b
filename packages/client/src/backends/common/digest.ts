import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Transport } from '../../http/types.js';

/** Tells whether two things are the same without telling what they are. Saved state holds only such names. */
export function digest(text: string): string {
  return bytesToHex(sha256(text)).slice(0, 32);
}

export function serverDigest({ baseUrl, branch }: Transport): string {
  return digest(JSON.stringify([baseUrl, branch]));
}
