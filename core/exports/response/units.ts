import { figures } from '../figure/format.ts';

export interface Unit {
  readonly name: string;
  readonly metres: number;
}

const UNITS: readonly Unit[] = [
  { name: 'm', metres: 1 },
  { name: 'cm', metres: 1e-2 },
  { name: 'mm', metres: 1e-3 },
  { name: 'µm', metres: 1e-6 },
  { name: 'nm', metres: 1e-9 },
];

/** The unit in which displacements up to this size are easiest to read. */
export function unitFor(largest: number): Unit {
  return UNITS.find(({ metres }) => largest >= metres) ?? UNITS[0];
}

export function inUnit(metres: number, unit: Unit = unitFor(Math.abs(metres))): string {
  return `${figures(metres / unit.metres)} ${unit.name}`;
}
