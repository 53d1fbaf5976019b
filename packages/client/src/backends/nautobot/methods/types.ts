/** An object inside a related read. One that the token may not view has no fields but these. */
export interface NautobotObject {
  id: string;
  /** Its label, such as `dcim.frontport`. */
  object_type: string;
  url: string;
  /** Absent only on some objects that the token may not view. */
  display?: string;
  [field: string]: unknown;
}

/** A port, an interface, a circuit termination, a cable or whatever else lies on a cable path. */
export interface NautobotPathNode extends NautobotObject {
  /** The same as `object_type`, under the name that it has on NetBox. */
  objectType: string;
  name?: string;
  device?: (NautobotObject & { name?: string | null }) | null;
}

/** One segment of a cable trace. Each side holds one object at most. */
export interface NautobotTraceHop {
  near: NautobotPathNode[];
  /** Null where no cable is attached. */
  cable: NautobotObject | null;
  /** Empty at a dead end. */
  far: NautobotPathNode[];
}

/** A cable path that passes through a port. */
export interface NautobotCablePath {
  id: string;
  /** From the origin to the destination, if there is one. Each step holds one object. */
  path: NautobotPathNode[][];
  is_active: boolean;
  is_complete: boolean;
  is_split: boolean;
}

/** One unit on one face of a rack. */
export interface NautobotRackUnit {
  /** The position. */
  id: number;
  name: string;
  display: string;
  face: { value: 'front' | 'rear'; label: string };
  /** Null too for a device that the token may not see; `occupied` still tells. */
  device: (NautobotObject & { name: string | null }) | null;
  occupied: boolean;
  /** A reservation holds this unit, with or without a device in it. Null if the token may not view them all. */
  reserved: boolean | null;
}

/** What each related read lists. */
export interface NautobotRelatedRows {
  trace: NautobotTraceHop;
  paths: NautobotCablePath;
  elevation: NautobotRackUnit;
  'available-ips': { ip_version: 4 | 6; address: string };
  'available-prefixes': { ip_version: 4 | 6; prefix: string };
  'available-vlans': { vid: number };
  notes: NautobotObject & { note: string; user_name: string; created: string | null };
  /** Of a dynamic group. */
  members: NautobotObject;
  /** Of a job result, oldest first. */
  logs: NautobotObject & { log_level: string; grouping: string; message: string; created: string };
  /** How many objects of each kind the token may view at a location and below it; null for a forbidden kind. */
  stats: { title: string; count: number | null; ui_url: string; api_url: string };
  /** Of a job. */
  variables: { name: string; type: string; [attribute: string]: unknown };
}

/** What a Nautobot says of itself. */
export interface NautobotStatus {
  /** Such as `3.3.0`. */
  version: string;
  /** The versions of Nautobot's apps by name. */
  plugins: Record<string, string>;
  /** Django application versions by name. */
  installedApps: Record<string, string>;
  djangoVersion: string;
  pythonVersion: string;
  /** The workers that run background jobs. */
  workersRunning: number;
}
