/** The enums to which an instance can add values with FIELD_CHOICES, so that no bundled schema lists them all. */
export const EXTENSIBLE_ENUM =
  /^((?!Link|DataSource|CustomField)\w+Status|\w+Airflow|CircuitPriority|CoolingSourceType|JournalEntryKind|VirtualMachineStartOnBoot)Enum$/;
