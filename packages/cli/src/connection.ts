import { CONNECTION, connectionOf as clientOptionsOf } from '@netbox-ts/shared/settings/connection';
import { readSettings } from '@netbox-ts/shared/settings/read';
import type { Command } from 'commander';
import type { CodegenOptions } from 'netbox-ts/codegen';
import { readEnvironment } from './environment.js';

/** Adds the options that say how NetBox is reached. */
export function withNetwork(command: Command): Command {
  return command
    .option('--ca-bundle <file>', 'certificate authorities to trust, in PEM form (NETBOX_CA_BUNDLE, SSL_CERT_FILE)')
    .option('--no-verify-ssl', "do not check NetBox's certificate (NETBOX_VERIFY_SSL)")
    .option('--client-cert <file>', 'a client certificate, in PEM form (NETBOX_CLIENT_CERT)')
    .option('--client-key <file>', "its private key, unless the certificate's file holds it (NETBOX_CLIENT_KEY)")
    .option('--proxy <url>', 'an HTTP proxy; put one that has a password in the variable (NETBOX_PROXY, HTTPS_PROXY)')
    .option('--timeout <seconds>', 'time limit of one request to NetBox (NETBOX_TIMEOUT, 60)')
    .addHelpText('after', '\nFlags win over the environment, and the environment over .env in the working directory.');
}

/** Adds the options of a command that may ask a NetBox itself. */
export function withConnection(command: Command): Command {
  const help = 'API token; other users of a machine can read a command line (NETBOX_TOKEN)';
  return withNetwork(command.option('--token <token>', help));
}

/** The flags that were given, by their long names. `--no-x` is `--x` with the value false. */
export function flagsOf(command: Command): Record<string, unknown> {
  const given = command.options.filter((option) => command.getOptionValueSource(option.attributeName()) === 'cli');
  return Object.fromEntries(
    given.map((one) => [`--${one.name().replace(/^no-/, '')}`, command.getOptionValue(one.attributeName())]),
  );
}

/** `sources` are the folders, versions or URLs that the command reads in place of the NetBox in its settings. */
export function connectionOf(command: Command, sources?: readonly string[]): CodegenOptions {
  const { url, token } = command.opts<{ url?: string; token?: string }>();
  const environment = readEnvironment();
  // The client reads these itself, and knows which server the token may go to.
  for (const name of ['NETBOX_URL', 'NETBOX_TOKEN', 'NETBOX_ROUTE'])
    process.env[name] = environment[name]?.trim() ?? '';
  const asked = sources ? strictestUrl(sources) : (url ?? process.env.NETBOX_URL);
  // The process's variables come again on their own: HTTPS_PROXY there must beat https_proxy in .env.
  const settings = readSettings(CONNECTION, [flagsOf(command), process.env, environment]);
  const { proxy, ...connection } = clientOptionsOf({ ...settings, url: asked });
  return {
    ...(url !== undefined && { url }),
    token,
    ...connection,
    // With no proxy named anywhere this process goes direct anyway, and `false` would load undici for every command.
    proxy: proxy || undefined,
    onProgress: process.stderr.isTTY ? (step) => console.error(`${step}...`) : undefined,
  };
}

function strictestUrl(sources: readonly string[]): string | undefined {
  return sources.find((source) => /^https:\/\//i.test(source)) ?? sources.find((source) => /^http:\/\//i.test(source));
}
