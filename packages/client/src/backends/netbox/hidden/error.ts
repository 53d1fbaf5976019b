import { NetBoxError } from '../../../base/netbox-error.js';

/** `finding` is a sentence that says how the hidden rows showed. */
export function hiddenRows(label: string, finding: string): NetBoxError {
  return new NetBoxError('forbidden', `${finding} Use a token whose permission to view ${label} has no constraints.`);
}

/** For a token that is known not to see some rows of the type, where nothing tells whether they matter. */
export function uncheckable(label: string, what: string): NetBoxError {
  return hiddenRows(
    label,
    `Constraints hide rows of ${label} from the token, and NetBox does not tell if any lie in ${what}.`,
  );
}
