import { readFile } from 'node:fs/promises';
import { type Command, InvalidArgumentError } from 'commander';
import type { CodegenOptions } from 'netbox-ts/codegen';
import { NetBoxError } from 'netbox-ts/core';
import { readEnvironment } from './environment.js';

export interface ConnectionFlags {
  url?: string;
  token?: string;
  ca?: string;
  insecure?: boolean;
  timeout?: number;
}

/** Adds the options of a command that may ask a NetBox. */
export function withConnection(command: Command): Command {
  return command
    .option('--token <token>', 'API token; other users of this machine can see it (default: NETBOX_TOKEN)')
    .option('--ca <file>', 'PEM file of the certificate authorities to trust')
    .option('--insecure', "do not check NetBox's certificate")
    .option('--timeout <seconds>', 'time limit for one request', milliseconds)
    .addHelpText('after', '\nNETBOX_URL and NETBOX_TOKEN are also read from .env in the working directory.');
}

export async function connectionOf({ url, token, ca, insecure, timeout }: ConnectionFlags): Promise<CodegenOptions> {
  // The client reads these two itself, and knows which server the token may go to.
  const environment = readEnvironment();
  for (const name of ['NETBOX_URL', 'NETBOX_TOKEN']) process.env[name] = environment[name] ?? '';
  return {
    url,
    token,
    timeout,
    ca: ca === undefined ? undefined : await readCa(ca),
    verifyTls: !insecure,
    onProgress: process.stderr.isTTY ? (step) => console.error(`${step}...`) : undefined,
  };
}

function milliseconds(seconds: string): number {
  if (!(Number(seconds) > 0)) throw new InvalidArgumentError('Give a number of seconds, such as 120.');
  return Math.ceil(Number(seconds) * 1000);
}

async function readCa(file: string): Promise<string> {
  const text = await readFile(file, 'utf8').catch((error: Error) => {
    throw new NetBoxError('invalid_config', `Cannot read the file in --ca: ${error.message}`);
  });
  if (text.includes('-----BEGIN CERTIFICATE-----')) return text;
  throw new NetBoxError('invalid_config', `${file} holds no certificate in PEM form.`);
}
