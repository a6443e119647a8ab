import { isVector } from '../formats/exported-run.ts';
import type { Quantity } from '../model/schema.ts';
import { COMPONENTS, type Samples } from '../model/traces.ts';
import { radial, transverse } from '../signal/rotate.ts';
import { capitalised } from '../exports/figure/format.ts';

/** One trace that a station can show. The views draw whatever channels they are given. */
export interface Channel {
  readonly code: string;
  readonly name: string;
  /** True when `make` computes new samples, and false when it hands back recorded ones. */
  readonly computed: boolean;
  /** Makes the trace from the station's recorded components, given its azimuth from the source in degrees. */
  make(component: (index: number) => Samples, azimuth: number): Samples;
}

export type Frame = 'geographic' | 'radial';

function recorded(code: string, name: string, index: number): Channel {
  return { code, name, computed: false, make: (component) => component(index) };
}

function rotated(code: string, name: string, rotate: typeof radial): Channel {
  const make: Channel['make'] = (component, azimuth) => rotate(component(0), component(1), azimuth);
  return { code, name, computed: true, make };
}

const UP = recorded('Z', 'Up', 2);

export const FRAMES: Readonly<Record<Frame, readonly Channel[]>> = {
  geographic: [recorded('E', 'East', 0), recorded('N', 'North', 1), UP],
  radial: [rotated('R', 'Radial', radial), rotated('T', 'Transverse', transverse), UP],
};

const LETTERS: Readonly<Record<string, string>> = { east: 'E', north: 'N', up: 'Z' };

export function channelsOf(quantity: Quantity, frame: Frame): readonly Channel[] {
  if (isVector(quantity)) return FRAMES[frame];
  if (quantity === 'pressure') return [recorded('P', 'Pressure', 0)];
  if (quantity === 'strainRate') return [recorded('F', 'Along the cable', 0)];
  return COMPONENTS[quantity].map((name, index) =>
    recorded(
      name.replace(/(\w+)-?/g, (_, direction: string) => LETTERS[direction]),
      capitalised(name),
      index,
    ),
  );
}
