import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import type { CodegenOptions } from 'netbox-ts/codegen';
import { NetBoxError } from 'netbox-ts/core/public';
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
  const variable = (name: string): string | undefined => environment[name]?.trim() || undefined;
  // The client reads these two itself, and knows which server the token may go to.
  for (const name of ['NETBOX_URL', 'NETBOX_TOKEN']) process.env[name] = variable(name) ?? '';
  const caBundle = flags.caBundle ?? variable('NETBOX_CA_BUNDLE');
  const timeout = flags.timeout ?? variable('NETBOX_TIMEOUT');
  return {
    ...(url !== undefined && { url }),
    token,
    timeout: timeout === undefined ? undefined : milliseconds(timeout),
    ca: caBundle === undefined ? undefined : await readCertificates(caBundle),
    verifyTls: flags.verifySsl !== false && isYes(variable('NETBOX_VERIFY_SSL') ?? 'true'),
    onProgress: process.stderr.isTTY ? (step) => console.error(`${step}...`) : undefined,
  };
}

function isYes(text: string): boolean {
  if (/^(true|1|yes|on)$/i.test(text)) return true;
  if (/^(false|0|no|off)$/i.test(text)) return false;
  throw new NetBoxError('invalid_config', 'NETBOX_VERIFY_SSL must be true or false. A file goes in NETBOX_CA_BUNDLE.');
}

function milliseconds(seconds: string): number {
  if (Number(seconds) > 0) return Math.ceil(Number(seconds) * 1000);
  throw new NetBoxError('invalid_config', '--timeout or NETBOX_TIMEOUT must be a number of seconds, such as 120.');
}

async function readCertificates(file: string): Promise<string> {
  const text = await readFile(file, 'utf8').catch((error: Error) => {
    throw new NetBoxError('invalid_config', `Cannot read the CA bundle: ${error.message}`);
  });
  if (text.includes('-----BEGIN CERTIFICATE-----')) return text;
  throw new NetBoxError('invalid_config', `The CA bundle ${file} holds no certificate in PEM form.`);
}
