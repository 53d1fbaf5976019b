import { fileURLToPath } from 'node:url';
import { bin } from '../../../package.json';
import { COMMAND } from '../../live/mcp/clients.js';

/** `netbox-ts mcp` as it is installed. */
export const BUILT = {
  ...COMMAND,
  args: [fileURLToPath(new URL(`../../../${bin['netbox-ts']}`, import.meta.url)), 'mcp'],
};

export const STDIO = { sdk: 2, transport: 'stdio', revision: '2025-11-25' };
