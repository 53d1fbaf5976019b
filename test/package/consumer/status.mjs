// Asks for NetBox's status with the client options in the argument, and prints the version or the failure.
import { createClient } from 'netbox-ts';

const netbox = createClient({ token: 'unused', retries: 0, ...JSON.parse(process.argv[2]) });
const outcome = await netbox.status().then(
  ({ version }) => version,
  ({ code, message }) => `${code}: ${message}`,
);
await netbox.close();
console.log(outcome);
