import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeDeck } from '../../core/exports/deck/write-deck.ts';
import { frameNames, ParaViewSeries } from '../../core/exports/paraview.ts';
import { peakGeoTiffs } from '../../core/exports/peak-geotiff.ts';
import type { FolderFormat } from '../../core/exports/run-formats.ts';
import type { TraceFile } from '../../core/formats/trace-text.ts';
import { InputError } from '../../core/model/input-error.ts';
import type { Model } from '../../core/model/schema.ts';
import type { Frame, FrameLayout, PeakMaps } from '../../core/solver/views.ts';

/** A model, with whatever a run of it kept of the wavefield. */
export interface Wavefield {
  readonly model: Model;
  readonly layout?: FrameLayout;
  readonly frame?: (index: number) => Promise<Frame | undefined>;
  readonly peaks?: PeakMaps;
}

/** Paths from the folder that was written into, and what the formats could not hold. */
export interface Written {
  readonly files: string[];
  readonly notes: string[];
}

const HOW_TO_KEEP = 'Run the model with this among its --format, or in the app with the wavefield recorded.';

/** Gives their names, which may hold folders. */
export function saveFiles(folder: string, files: Iterable<TraceFile>): string[] {
  return Array.from(files, ({ name, bytes }) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
    return name;
  });
}

/** Writes the formats that are not traces, each into a folder of its own name within `folder`. Frames may come as a run makes them. */
export class RunFiles {
  readonly written: Written = { files: [], notes: [] };
  readonly #folder: string;
  readonly #formats: readonly FolderFormat[];
  readonly #model: Model;
  #series: ParaViewSeries | undefined;

  constructor(folder: string, formats: readonly FolderFormat[], model: Model) {
    this.#folder = folder;
    this.#formats = formats;
    this.#model = model;
  }

  addFrame(layout: FrameLayout, frame: Frame): void {
    if (this.#formats.includes('paraview'))
      this.#save('paraview', (this.#series ??= new ParaViewSeries(this.#model)).frameFiles(layout, frame));
  }

  /** Counts in the frames that a run wrote before it was stopped. */
  resume(layout: FrameLayout, frameCount: number): void {
    if (!this.#formats.includes('paraview')) return;
    for (let index = 0; index < frameCount; index++) {
      const names = Object.values(frameNames(index)).map((name) => `paraview/${name}`);
      if (!names.every((name) => existsSync(join(this.#folder, name)))) continue;
      (this.#series ??= new ParaViewSeries(this.#model)).listFrame(index, layout.start + index * layout.interval);
      this.written.files.push(...names);
    }
  }

  /** This needs no run, and may be refused, so it can come first. */
  addDeck(): void {
    if (this.#formats.includes('deck'))
      this.#save(
        'deck',
        writeDeck(this.#model, (note) => this.written.notes.push(note)),
      );
  }

  async finish(peaks: PeakMaps | undefined): Promise<Written> {
    const { notes } = this.written;
    if (this.#formats.includes('paraview')) {
      if (!this.#series)
        notes.push(`There are no frames, so ParaView gets only the mesh and its materials. ${HOW_TO_KEEP}`);
      this.#save('paraview', (this.#series ?? new ParaViewSeries(this.#model)).lastFiles());
    }
    if (this.#formats.includes('geotiff') && peaks)
      this.#save('geotiff', await peakGeoTiffs(this.#model, peaks, (note) => notes.push(note)));
    return this.written;
  }

  #save(format: FolderFormat, files: Iterable<TraceFile>): void {
    for (const name of saveFiles(join(this.#folder, format), files)) this.written.files.push(`${format}/${name}`);
  }
}

/** Writes what a finished run has kept. */
export async function saveWavefield(
  folder: string,
  formats: readonly FolderFormat[],
  { model, layout, frame, peaks }: Wavefield,
): Promise<Written> {
  if (formats.includes('geotiff') && !peaks)
    throw new InputError({ message: 'There are no peak maps to write as GeoTIFF.', remedy: HOW_TO_KEEP });
  const files = new RunFiles(folder, formats, model);
  files.addDeck();
  for (let index = 0; layout && formats.includes('paraview'); index++) {
    const next = await frame?.(index);
    if (!next) break;
    files.addFrame(layout, next);
  }
  return files.finish(peaks);
}
