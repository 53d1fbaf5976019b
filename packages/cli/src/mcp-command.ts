import { Command, Option } from 'commander';
import { each } from './arguments/flags.js';
import { flagsOf, withNetwork } from './connection.js';
import { readEnvironment } from './environment.js';
import type { Help } from './help.js';

const MORE_HELP = `
Prefer variables for tokens: other users of a machine can read a command line. Limits and caches are set by
variables: see docs/mcp-deployment.md.`;

/** `netbox-ts mcp`. It takes every flag of NetBox Labs' server. */
export function mcpCommand(help: Help): Command {
  const command = new Command('mcp')
    .description(`Serve ${help.name} to AI assistants over the Model Context Protocol`)
    .option('--netbox-url <url>', "NetBox's address (NETBOX_URL)")
    .option('--netbox-token <token>', 'the API token for stdio, or one that HTTP callers share (NETBOX_TOKEN)')
    .option('--nautobot-url <url>', "or Nautobot's address (NAUTOBOT_URL, NAUTOBOT_BASE_URL)")
    .option('--nautobot-token <token>', 'and its token (NAUTOBOT_TOKEN)')
    .option('--verify-ssl', `check ${help.name}'s certificate, as by default (${help.variable('VERIFY_SSL')})`)
    .option('--name <name>', `the name that clients are told (MCP_SERVER_NAME, ${help.name.toLowerCase()})`)
    .option('--transport <kind>', 'stdio, or http for /mcp and /sse (MCP_TRANSPORT, stdio)')
    .option('--host <address>', 'address to listen on (MCP_SERVER_HOST, 127.0.0.1)')
    .option('--port <port>', 'port to listen on (MCP_SERVER_PORT, 8000)')
    .option('--mcp-auth-token <token>', 'what callers must send to use a shared token (MCP_AUTH_TOKEN)')
    .option('--allowed-hosts <name>', 'a name by which callers reach the server; repeatable (MCP_ALLOWED_HOSTS)', each)
    .option('--cors-origins <origin>', 'a web page that may call the server; repeatable (CORS_ORIGINS)', each)
    .option('--log-level <level>', 'debug, info, warning or error (LOG_LEVEL, info)')
    .option('--log-format <format>', 'text or json (LOG_FORMAT, text)')
    // Plugins are always found, so the flag has nothing to turn on.
    .addOption(new Option('--enable-plugin-discovery').hideHelp())
    .addHelpText('after', MORE_HELP);
  return withNetwork(command, help).action(() => serve(command));
}

async function serve(command: Command): Promise<void> {
  const { readMcpOptions, startMcpServer } = await import('netbox-ts/mcp');
  // The process's variables come again on their own: PORT there must beat MCP_SERVER_PORT in .env.
  const server = await startMcpServer(readMcpOptions(flagsOf(command), process.env, readEnvironment()));
  // A second signal finds no handler, and ends the process at once.
  for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => void server.close());
}
