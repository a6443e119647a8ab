import { readModel, type ModelDocument } from '../../../core/formats/model-file.ts';
import { unpackData } from '../../../core/formats/packed-data.ts';
import type { Model, Quantity } from '../../../core/model/schema.ts';
import { emptyTraceSet, insertChunk, type TraceSet } from '../../../core/model/traces.ts';
import type { Answer } from '../../../core/response/question.ts';
import type { Frame, FrameLayout, PeakMaps } from '../../../core/solver/views.ts';
import type { RunDetails, RunSummary } from '../../../main/app/ipc/messages.ts';
import type { TracePage } from '../../../main/store/results.ts';
import type { FrameSource } from '../scene/frame-source.ts';
import type { ShownRun } from '../../../core/seismograms/shown-run.ts';
import { isUnderWay, runLabel } from '../wording.ts';
import { main } from './main-process.ts';

/** The main process reads pages while this one unpacks others. */
const PAGES_UNDER_WAY = 3;

export async function loadAnswer(id: number): Promise<Answer> {
  return (await unpackData((index) => main.answerPiece({ id, index }))) as Answer;
}

/** A run's results, as far as they have been fetched. One path serves a finished run and one that is growing. */
export class OpenRun {
  readonly id: number;
  readonly document: ModelDocument;
  readonly model: Model;
  #details: RunDetails | undefined;
  #traces: TraceSet | undefined;
  #cursor = 0;
  readonly #ready: Partial<Record<Quantity, number>> = {};
  #fetching: Promise<void> | undefined;
  #next: RunSummary | undefined;

  #layout = $state.raw<FrameLayout>();
  #frameCount = $state(0);
  #running = $state(false);
  /** Absent until set-up has ended. */
  shown = $state.raw<ShownRun>();
  peaks = $state.raw<PeakMaps>();
  live = $state.raw<Frame>();
  /** Of a static or harmonic solve, once it has ended. */
  answer = $state.raw<Answer>();

  readonly frames = $derived.by((): FrameSource | undefined => {
    if (!this.#layout) return undefined;
    const live = this.#running ? this.live : undefined;
    const load = (index: number): Promise<Frame | undefined> => main.frame({ id: this.id, index });
    return { layout: this.#layout, available: this.#frameCount, running: this.#running, live, load };
  });

  constructor(id: number, document: ModelDocument, details: RunDetails | undefined) {
    this.id = id;
    this.document = document;
    this.#details = details;
    this.model = details?.record?.model ?? readModel(document);
  }

  /** Fetches whatever is new. Calls that come while it is at work are met by one more round. */
  catchUp(summary: RunSummary): Promise<void> {
    this.#next = summary;
    return (this.#fetching ??= this.#fetchAll().finally(() => (this.#fetching = undefined)));
  }

  async #fetchAll(): Promise<void> {
    for (let summary = this.#next; summary; summary = this.#next) {
      this.#next = undefined;
      if (summary.answer) this.answer ??= await loadAnswer(this.id);
      // A run that is taken up again from the start may have had its frames laid out anew.
      if (!this.#details || (this.#running && !isUnderWay(summary))) this.#details = await main.runDetails(this.id);
      const details = this.#details;
      if (details) await Promise.all([this.#fetchViews(summary, details), this.#fetchTraces(summary, details)]);
    }
  }

  async #fetchViews(summary: RunSummary, { layout }: RunDetails): Promise<void> {
    this.#frameCount = await main.frameCount(this.id);
    this.#layout = layout;
    this.#running = isUnderWay(summary);
    this.peaks = this.#running ? undefined : (this.peaks ?? (await main.peakMaps(this.id)));
  }

  async #fetchTraces(summary: RunSummary, { header, setup }: RunDetails): Promise<void> {
    const cursors = await main.traceCursors({ id: this.id, cursor: this.#cursor });
    const ask = (cursor: number): Promise<TracePage> => main.tracePage({ id: this.id, cursor });
    const asked = cursors.splice(0, PAGES_UNDER_WAY).map(ask);
    const traces = (this.#traces ??= emptyTraceSet(header, setup.precision));
    for (let page = await asked.shift(); page; page = await asked.shift()) {
      asked.push(...cursors.splice(0, 1).map(ask));
      for (const chunk of page.chunks) {
        insertChunk(traces, chunk);
        for (const quantity of header.quantities) {
          if (chunk.data[quantity]) this.#ready[quantity] = chunk.firstSample + chunk.sampleCount;
        }
      }
      this.#cursor = page.cursor;
    }
    const samplesReady = Math.min(...header.quantities.map((quantity) => this.#ready[quantity] ?? 0));
    if (samplesReady === this.shown?.samplesReady) return;
    const { band, sources } = setup;
    this.shown = { id: this.id, label: runLabel(summary), model: this.model, band, sources, traces, samplesReady };
  }
}
