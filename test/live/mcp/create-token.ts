import { randomBytes } from 'node:crypto';
import { call, send } from '../../netbox/api.js';

/** A further token for a user. A first-generation key is ours to choose: as `key` before 4.5, then as `token`. */
export async function createToken(netbox, user) {
  const key = randomBytes(20).toString('hex');
  const made = await call(netbox, 'POST', 'api/users/tokens/', {
    user,
    key,
    ...(netbox.token.startsWith('nbt_') ? { version: 2 } : { version: 1, token: key }),
  });
  return {
    token: made.version === 2 ? `nbt_${made.key}.${made.token}` : (made.token ?? key),
    revoke: () => send(netbox, `api/users/tokens/${made.id}/`, { method: 'DELETE' }),
  };
}
