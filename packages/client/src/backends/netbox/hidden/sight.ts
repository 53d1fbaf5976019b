/** Which rows of a type a token may view. For most tokens NetBox does not tell. */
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
