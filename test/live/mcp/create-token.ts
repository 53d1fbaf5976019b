import { randomBytes } from 'node:crypto';
import { call, send } from '../../netbox/api.js';

/** A further token for a user. Before 4.5 NetBox takes the key that it is given; later it makes its own. */
export async function createToken(netbox, user) {
  const key = randomBytes(20).toString('hex');
  const made = await call(netbox, 'POST', 'api/users/tokens/', {
    user,
    key,
    version: netbox.token.startsWith('nbt_') ? 2 : 1,
  });
  return {
    token: made.version === 2 ? `nbt_${made.key}.${made.token}` : (made.token ?? key),
    revoke: () => send(netbox, `api/users/tokens/${made.id}/`, { method: 'DELETE' }),
  };
}
