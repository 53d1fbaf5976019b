import type { Row } from '../rows.js';

/** A front port's link to a rear port, in the form before 4.5 and the form since. */
export function mappedTo(rearPort: string, position: number): Row {
  return {
    rear_port: rearPort,
    rear_port_position: position,
    rear_ports: [{ position: 1, rear_port: rearPort, rear_port_position: position }],
  };
}
