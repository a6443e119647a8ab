import { writeCsvTraces } from '../../../../core/formats/csv-traces.ts';
import { writeSeismograms } from '../../../../core/formats/specfem/seismograms.ts';
import { TEXT_FORMATS, traceFormatLabel } from '../../../../core/formats/trace-formats.ts';
import { firstSamples } from '../../../../core/formats/trace-pieces.ts';
import { pngOf } from '../figure/canvas-surface.ts';
import type { Figure } from '../../../../core/exports/figure/figure.ts';
import type { Size } from '../../../../core/exports/figure/layout.ts';
import type { Palette } from '../figure/palette.ts';
import { svgOf } from '../../../../core/exports/figure/svg-surface.ts';
import type { ViewRequest } from '../../../../core/seismograms/views/view.ts';
import { VIEWS } from '../../../../core/seismograms/views/views.ts';
import type { Work } from '../../../../core/seismograms/work.ts';
import { inSlices } from '../slices.ts';
import { LEAST_PAGE, stemOf, tableFile } from '../../../../core/seismograms/view-files.ts';

export interface Saver {
  /** Asks where, and writes. */
  onsave: (suggestedName: string, bytes: Uint8Array) => Promise<void>;
  /** Asks for a folder, and writes. */
  onsavemany: (files: Iterable<{ name: string; bytes: Uint8Array }>) => Promise<void>;
}

export interface Exporter {
  readonly group: string;
  readonly label: string;
  save(request: ViewRequest, saver: Saver, palette: Palette): Promise<void>;
}

const encoder = new TextEncoder();

export const EXPORTERS: readonly Exporter[] = [
  { group: 'As shown', label: 'Data (CSV)', save: saveData },
  { group: 'As shown', label: 'Figure (PNG)', save: savePng },
  { group: 'As shown', label: 'Figure (SVG)', save: saveSvg },
  ...TEXT_FORMATS.map((format): Exporter => ({
    group: 'All stations, as recorded',
    label: `${traceFormatLabel(format)} files`,
    save: ({ study: { run } }, { onsavemany }) =>
      onsavemany(
        (format === 'csv' ? writeCsvTraces : writeSeismograms)({
          ...run,
          traces: firstSamples(run.traces, run.samplesReady),
        }),
      ),
  })),
];

async function saveData(request: ViewRequest, { onsave, onsavemany }: Saver): Promise<void> {
  const tables = await completed(VIEWS[request.display.view].tables(request));
  if (tables.length !== 1) return onsavemany(tables.values().map((table) => tableFile(request, table)));
  const { name, bytes } = tableFile(request, tables[0]);
  return onsave(name, bytes);
}

async function savePng(request: ViewRequest, { onsave }: Saver, palette: Palette): Promise<void> {
  return onsave(`${stemOf(request)}.png`, await pngOf(await figureOf(request), pageOf(request), palette));
}

async function saveSvg(request: ViewRequest, { onsave }: Saver, palette: Palette): Promise<void> {
  return onsave(
    `${stemOf(request)}.svg`,
    encoder.encode(await svgOf(await figureOf(request), pageOf(request), palette)),
  );
}

/** The size on the screen, or more if the caption and legend were cut short there. */
function pageOf({ size }: ViewRequest): Size {
  return { width: Math.max(size.width, LEAST_PAGE.width), height: Math.max(size.height, LEAST_PAGE.height) };
}

function figureOf(request: ViewRequest): Promise<Figure> {
  return completed(VIEWS[request.display.view].figure({ ...request, size: pageOf(request) }));
}

/** With no signal to abort it, work always has a result. */
async function completed<Result>(work: Work<Result>): Promise<Result> {
  return (await inSlices(work)) as Result;
}
