import { NetBoxError } from '../../../base/netbox-error.js';
import { isRecord } from '../../../base/records.js';

/** Which rows of a type a token may view. For most tokens the server does not tell. */
export type Sight = 'all' | 'some' | 'unknown';

/** An enabled permission to view. */
export interface Permission {
  readonly types: readonly string[];
  readonly userIds: readonly unknown[];
  readonly hasGroups: boolean;
  readonly isConstrained: boolean;
}

/** What a token can learn of its own rights. */
export interface Rights {
  readonly isSuperuser?: boolean;
  /** The permissions that it may read, its own and others'. */
  readonly permissions: readonly Permission[];
  readonly userId?: unknown;
}

export const PERMISSION = 'users.objectpermission';

/** What the rights say of a type that the token may view. Permissions add up, so one without constraints shows all. */
export function sightFrom({ isSuperuser, permissions, userId }: Rights, label: string): Sight {
  const on = (type: string): Permission[] => permissions.filter(({ types }) => types.includes(type));
  const isOwn = ({ userIds }: Permission): boolean => userIds.includes(userId);
  if (isSuperuser || on(label).some((one) => isOwn(one) && !one.isConstrained)) return 'all';

  // The user's groups are not known, so any group's permission may be the user's.
  const mayBeOwn = (one: Permission): boolean => userId === undefined || one.hasGroups || isOwn(one);
  const [toList, toType] = [on(PERMISSION).filter(mayBeOwn), on(label).filter(mayBeOwn)];
  const isListWhole = toList.length > 0 && toList.every(({ isConstrained }) => !isConstrained);
  if (!isListWhole) return 'unknown';
  if (toType.every(({ isConstrained }) => !isConstrained)) return 'all';
  return userId !== undefined && toType.every(({ isConstrained }) => isConstrained) ? 'some' : 'unknown';
}

/** Whether a permission's constraints leave rows out. A list holds alternatives, and an empty one matches every row. */
export function isConstraint(constraints: unknown): boolean {
  const alternatives = [constraints].flat();
  return alternatives.length > 0 && alternatives.every((one) => isRecord(one) && Object.keys(one).length > 0);
}

/** `finding` is a sentence that says how the hidden rows showed. */
export function hiddenRows(label: string, finding: string): NetBoxError {
  return new NetBoxError('forbidden', `${finding} Use a token whose permission to view ${label} has no constraints.`);
}
