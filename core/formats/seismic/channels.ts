import type { Quantity } from '../../model/schema.ts';
import { COMPONENTS, quantitiesAt, traceOf, type Samples } from '../../model/traces.ts';
import { type ExportedRun, isTurned, isVector } from '../exported-run.ts';
import { bandLetter } from '../specfem/seismograms.ts';
import { compassAngle, type StationSite } from './sites.ts';

/** One trace, with SEED's names for it. */
export interface Channel {
  readonly quantity: Quantity;
  readonly component: number;
  readonly location: string;
  readonly code: string;
  /** Of a vector's component: degrees from true north, and down from the horizontal. */
  readonly direction?: { readonly azimuth: number; readonly dip: number };
  readonly samples: Samples;
}

/** The location code tells the quantities apart. X is SEED's instrument letter for synthetics. */
const CODES: Readonly<Record<Quantity, readonly [location: string, instrument: string, orientations: string]>> = {
  displacement: ['SD', 'X', 'ENZ'],
  velocity: ['SV', 'X', 'ENZ'],
  acceleration: ['SA', 'X', 'ENZ'],
  pressure: ['SP', 'D', 'H'],
  strain: ['SS', 'S', '123456'],
  rotation: ['SR', 'J', 'ENZ'],
  strainRate: ['SF', 'S', 'F'],
};

export function channelsAt(run: ExportedRun, station: number, site: StationSite): Channel[] {
  const { traces } = run;
  return quantitiesAt(traces, station).flatMap((quantity) => {
    const [location, instrument, orientations] = CODES[quantity];
    const turned = isTurned(run, quantity);
    const azimuths = turned ? [site.backAzimuth + 180, site.backAzimuth + 270] : [site.north + 90, site.north];
    const directions = [
      ...azimuths.map((angle) => ({ azimuth: compassAngle(angle), dip: 0 })),
      { azimuth: 0, dip: -90 },
    ];
    return COMPONENTS[quantity].map((_, component) => ({
      quantity,
      component,
      location,
      code: `${bandLetter(traces.interval)}${instrument}${(turned ? 'RTZ' : orientations)[component]}`,
      direction: isVector(quantity) ? directions[component] : undefined,
      samples: traceOf(traces, quantity, station, component),
    }));
  });
}
