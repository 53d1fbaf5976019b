import { isRecord } from '../../base/records.js';
import { mask, type PartlySecret } from '../common/secrets.js';

const SECRET_KEY =
  /passw|passphrase|secret|token|communit|credential|authorization|(^|[_-]|api|auth)(pass|pwd|psk|key)s?$/i;

function isSecretKey(key: string): boolean {
  return SECRET_KEY.test(key.replace(/([a-z])([A-Z])/g, '$1_$2'));
}

/** Free JSON, such as a config context. Only a key's name can tell that its value is a secret. */
export const FREE_JSON: PartlySecret = {
  mask(value) {
    if (Array.isArray(value)) return value.map(FREE_JSON.mask);
    if (typeof value === 'string') return NAMES_URL.mask(value);
    if (!isRecord(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, part]) => [key, mask(part, isSecretKey(key) ? 'whole' : FREE_JSON)]),
    );
  },
  hides: (keys) => keys.some(isSecretKey),
};

/** Text that can have a URL in it, with a user and a password. */
export const NAMES_URL: PartlySecret = {
  mask: (value) => String(value).replace(/(?<=:\/\/)\S+(?=@)/g, (login) => String(mask(login, 'whole'))),
  hides: () => false,
};
