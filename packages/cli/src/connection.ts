import { ADDRESS, CONNECTION, connectionOf as clientOptionsOf } from '@netbox-ts/shared/settings/connection';
import { variableOf } from '@netbox-ts/shared/settings/product';
import { readSettings } from '@netbox-ts/shared/settings/read';
import { text } from '@netbox-ts/shared/settings/values';
import type { Command } from 'commander';
import type { CodegenOptions } from 'netbox-ts/codegen';
import { namedProduct, readEnvironment } from './environment.js';
import { type Help, helpOf } from './help.js';

/** Adds the options that say how the server is reached. */
export function withNetwork(command: Command, { name, variable }: Help = helpOf()): Command {
  return command
    .option(
      '--ca-bundle <file>',
      `certificate authorities to trust, in PEM form (${variable('CA_BUNDLE')}, SSL_CERT_FILE)`,
    )
    .option('--no-verify-ssl', `do not check ${name}'s certificate (${variable('VERIFY_SSL')})`)
    .option('--client-cert <file>', `a client certificate, in PEM form (${variable('CLIENT_CERT')})`)
    .option(
      '--client-key <file>',
      `its private key, unless the certificate's file holds it (${variable('CLIENT_KEY')})`,
    )
    .option(
      '--proxy <url>',
      `an HTTP proxy; put one that has a password in the variable (${variable('PROXY')}, HTTPS_PROXY)`,
    )
    .option('--timeout <seconds>', `time limit of one request to ${name} (${variable('TIMEOUT')}, 60)`)
    .addHelpText('after', '\nFlags win over the environment, and the environment over .env in the working directory.');
}

/** Adds the options of a command that may ask a server itself. */
export function withConnection(command: Command, help = helpOf()): Command {
  const about = `API token; other users of a machine can read a command line (${help.variable('TOKEN')})`;
  return withNetwork(command.option('--token <token>', about), help);
}

/** The flags that were given, by their long names. `--no-x` is `--x` with the value false. */
export function flagsOf(command: Command): Record<string, unknown> {
  const given = command.options.filter((option) => command.getOptionValueSource(option.attributeName()) === 'cli');
  return Object.fromEntries(
    given.map((one) => [`--${one.name().replace(/^no-/, '')}`, command.getOptionValue(one.attributeName())]),
  );
}

/** `sources` are the folders, versions or URLs that the command reads in place of the server in its settings. */
export function connectionOf(command: Command, sources?: readonly string[]): CodegenOptions {
  const { url, token } = command.opts<{ url?: string; token?: string }>();
  const environment = readEnvironment();
  const read = sources && strictestUrl(sources);
  // A command that reads only files asks no server, so it does not matter which one the settings name.
  const product = sources && !read ? undefined : namedProduct(environment);
  const address = readSettings({ url: { names: ADDRESS.url, kind: text } }, [process.env, environment]).url;
  // The client reads these itself, and knows which server the token may go to.
  for (const name of Object.values(ADDRESS).flat()) process.env[name] = environment[name]?.trim() ?? '';
  if (product) process.env[variableOf(product, 'URL')] = address ?? '';
  const asked = sources ? read : (url ?? address);
  // The process's variables come again on their own: HTTPS_PROXY there must beat https_proxy in .env.
  const settings = readSettings(CONNECTION, [flagsOf(command), process.env, environment]);
  const { proxy, ...connection } = clientOptionsOf({ ...settings, product, url: asked });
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
