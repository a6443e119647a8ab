import type { FRAME_CHANNELS } from '../../../core/solver/views.ts';
import type { Medium } from './ground.ts';

export type Channel = (typeof FRAME_CHANNELS)[number];

interface Named {
  /** In the menu. */
  readonly label: string;
  /** In the picture. */
  readonly title: string;
  readonly unit: string;
}

export interface ModelQuantity extends Named {
  readonly group: 'Model';
  readonly property: keyof Medium;
}

export interface WaveQuantity extends Named {
  readonly group: 'Wavefield';
  /** Several channels give the length of their vector. */
  readonly channels: readonly Channel[];
  readonly signed: boolean;
}

export interface PeakQuantity extends Named {
  readonly group: 'Peak motion';
  readonly map: 'velocity' | 'acceleration';
}

export type Quantity = ModelQuantity | WaveQuantity | PeakQuantity;

function component(label: string, channel: Channel): WaveQuantity {
  return { group: 'Wavefield', label, title: `Velocity, ${channel}`, unit: 'm/s', channels: [channel], signed: true };
}

/** Everything that the ground can be coloured by. */
export const QUANTITIES = {
  layers: { group: 'Model', label: 'Layers', title: 'Layers', unit: '', property: 'part' },
  vp: { group: 'Model', label: 'P speed, vp', title: 'P speed', unit: 'm/s', property: 'vp' },
  vs: { group: 'Model', label: 'S speed, vs', title: 'S speed', unit: 'm/s', property: 'vs' },
  density: { group: 'Model', label: 'Density', title: 'Density', unit: 'kg/m³', property: 'rho' },
  loss: {
    group: 'Model',
    label: 'Attenuation, 1/Qs',
    title: 'Attenuation in shear, 1/Qs',
    unit: '%',
    property: 'loss',
  },
  anisotropy: {
    group: 'Model',
    label: 'Anisotropy',
    title: 'Largest change of speed with direction',
    unit: '%',
    property: 'anisotropy',
  },
  east: component('East velocity', 'east'),
  north: component('North velocity', 'north'),
  up: component('Up velocity', 'up'),
  magnitude: {
    group: 'Wavefield',
    label: 'Magnitude',
    title: 'Velocity, magnitude',
    unit: 'm/s',
    channels: ['east', 'north', 'up'],
    signed: false,
  },
  divergence: {
    group: 'Wavefield',
    label: 'Divergence (P)',
    title: 'Divergence of velocity (P waves)',
    unit: '1/s',
    channels: ['divergence'],
    signed: true,
  },
  curl: {
    group: 'Wavefield',
    label: 'Curl (S)',
    title: 'Curl of velocity (S waves)',
    unit: '1/s',
    channels: ['curl'],
    signed: false,
  },
  pgv: {
    group: 'Peak motion',
    label: 'Peak velocity',
    title: 'Peak horizontal ground velocity',
    unit: 'm/s',
    map: 'velocity',
  },
  pga: {
    group: 'Peak motion',
    label: 'Peak acceleration',
    title: 'Peak horizontal ground acceleration',
    unit: 'm/s²',
    map: 'acceleration',
  },
} as const satisfies Record<string, Quantity>;

export type QuantityName = keyof typeof QUANTITIES;
export type QuantityGroup = Quantity['group'];
