import type { Report } from '../formats/exported-run.ts';
import type { TraceFile } from '../formats/trace-text.ts';
import type { Model } from '../model/schema.ts';
import { figure } from '../model/wording.ts';
import type { PeakMaps } from '../solver/views.ts';
import { geoTiffOf, reportIfUnplaced } from './geotiff-map.ts';

/** Peak horizontal velocity and acceleration in SI units. */
export function peakGeoTiffs(model: Model, peaks: PeakMaps, report: Report): Promise<TraceFile[]> {
  reportIfUnplaced(model, report);
  report(`The peak maps are of motion up to ${figure(peaks.band)} Hz.`);
  return Promise.all(
    (['velocity', 'acceleration'] as const).map((quantity) =>
      geoTiffOf(`peak-${quantity}`, model, peaks.grid, peaks[quantity]),
    ),
  );
}
