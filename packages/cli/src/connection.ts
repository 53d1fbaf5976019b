import { CONNECTION, connectionOf as clientOptionsOf } from '@netbox-ts/shared/settings/connection';
import { readSettings } from '@netbox-ts/shared/settings/read';
import type { Command } from 'commander';
import type { CodegenOptions } from 'netbox-ts/codegen';
import { readEnvironment } from './environment.js';

export interface ConnectionFlags {
  url?: string;
  token?: string;
  caBundle?: string;
  verifySsl?: boolean;
  timeout?: string;
}

/** Adds the options of a command that may ask a NetBox. */
export function withConnection(command: Command): Command {
  return command
    .option('--token <token>', 'API token; other users of a machine can read a command line (NETBOX_TOKEN)')
    .option('--ca-bundle <file>', 'certificate authorities to trust, in PEM form (NETBOX_CA_BUNDLE)')
    .option('--no-verify-ssl', "do not check NetBox's certificate (NETBOX_VERIFY_SSL)")
    .option('--timeout <seconds>', 'time limit of one request (NETBOX_TIMEOUT)')
    .addHelpText('after', '\nFlags win over the environment, and the environment over .env in the working directory.');
}

export async function connectionOf({ url, token, ...flags }: ConnectionFlags): Promise<CodegenOptions> {
  const environment = readEnvironment();
  // The client reads these two itself, and knows which server the token may go to.
  for (const name of ['NETBOX_URL', 'NETBOX_TOKEN']) process.env[name] = environment[name]?.trim() ?? '';
  const given = {
    '--ca-bundle': flags.caBundle,
    '--timeout': flags.timeout,
    '--verify-ssl': flags.verifySsl && undefined,
  };
  return {
    ...(url !== undefined && { url }),
    token,
    ...clientOptionsOf(readSettings(CONNECTION, [given, environment])),
    onProgress: process.stderr.isTTY ? (step) => console.error(`${step}...`) : undefined,
  };
}
