import { createContext, untrack } from 'svelte';
import { SvelteSet } from 'svelte/reactivity';
import type { ModelDocument } from '../../../core/formats/model-file.ts';
import { freeFileName } from '../../../core/formats/safe-text.ts';
import { indexInModel } from '../../../core/model/file-findings.ts';
import type { FieldPath } from '../../../core/model/input-error.ts';
import type { Model } from '../../../core/model/schema.ts';
import type { DeviceProfile } from '../../../core/solver/run-types.ts';
import type { SweepCheck } from '../sweep/check.ts';
import { analyse } from './analysis.ts';
import { applyChanges } from './document/changes.ts';
import type { Change } from './document/changes.ts';
import { abandon, record, redo, undo } from './document/history.ts';
import type { Gesture, History, Step } from './document/history.ts';
import { dataOf, modelTextOf } from './document/model-text.ts';
import { listAt } from './document/raw.ts';
import { findingsOf, keyOf, keysAbove, severities } from './findings.ts';
import type { Finding, Severity } from './findings.ts';
import type { Point } from './map/viewport.ts';
import { frameAround, frameOf } from './places.ts';
import type { Frame } from './places.ts';

const COORDINATES = ['x', 'y', 'latitude', 'longitude', 'z', 'depth'];
const NO_FRAME = frameAround({ x: [0, 1000], y: [0, 1000], depth: 1000 });

export interface PickedFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface Host {
  document(): ModelDocument;
  device(): DeviceProfile | undefined;
  theme(): string;
  change(document: ModelDocument): void;
  pickFile(): Promise<PickedFile | undefined>;
}

/** The last document that made a valid model, from which the map and plots are drawn. */
export interface Good {
  readonly model: Model;
  readonly data: Record<string, unknown>;
  readonly files: ModelDocument['files'];
}

/** What the parts of one editor share. The document belongs to the host; all else here follows from it. */
export class Session {
  readonly host: Host;
  #history = $state.raw<History<ModelDocument>>({ past: [], future: [] });
  #selected = $state<Record<string, number>>({});
  #lastData: Record<string, unknown> = {};
  #lastGood: Good | undefined;
  #known: ModelDocument | undefined;

  /** The top-level key that the form is showing. */
  topic = $state('domain');
  /** Counts undos and redos, after which fields drop what was being typed. */
  revision = $state(0);
  /** The corners of what the map points out, such as an element of the quality report. */
  spotlight = $state.raw<readonly Point[]>();
  /** A complaint about text in the focused field, which has not reached the document. */
  typing = $state.raw<Finding>();
  /** Of the model's sweep, if it has one, once its runs have been planned. */
  sweep = $state.raw<SweepCheck>();
  /** The keys of the fields that have a place on screen for messages. */
  readonly noticeboards = new SvelteSet<string>();

  readonly document = $derived.by(() => this.host.document());
  readonly analysis = $derived.by(() => analyse(this.document, this.host.device()));
  /** False while the text is not YAML, when only the text can be edited. */
  readonly editable = $derived(modelTextOf(this.document) !== undefined);
  readonly data = $derived.by(() => {
    const text = modelTextOf(this.document);
    if (text) this.#lastData = dataOf(text);
    return this.#lastData;
  });
  readonly good = $derived.by(() => {
    const { model } = this.analysis;
    if (model) this.#lastGood = { model, data: this.data, files: this.document.files };
    return this.#lastGood;
  });
  /** The domain in the text if it makes sense, whatever the state of the rest. */
  readonly frame: Frame = $derived.by(() => {
    const { data, good } = this;
    return frameOf(data) ?? (good ? (frameOf(good.data) ?? frameAround(good.model.domain)) : NO_FRAME);
  });
  readonly findings = $derived(
    findingsOf({ ...this.analysis, problems: [...this.analysis.problems, ...(this.sweep?.problems ?? [])] }),
  );
  readonly #shown = $derived(this.typing ? [this.typing, ...this.findings] : this.findings);
  readonly #at = $derived(severities(this.#shown, (path) => [keyOf(path)]));
  readonly #within = $derived(severities(this.findings, keysAbove));
  readonly #notices = $derived(
    Map.groupBy(this.#shown, ({ field = [] }) => keysAbove(field).find((key) => this.noticeboards.has(key))),
  );

  constructor(host: Host) {
    this.host = host;
  }

  get canUndo(): boolean {
    return this.#history.past.length > 0;
  }

  get canRedo(): boolean {
    return this.#history.future.length > 0;
  }

  edit(changes: Change | readonly Change[], gesture?: Gesture): void {
    this.replace(applyChanges(this.document, [changes].flat()), gesture);
  }

  replace(document: ModelDocument, gesture?: Gesture): void {
    if (document.text === this.document.text && document.files === this.document.files) return;
    this.#history = record(this.#history, this.document, gesture);
    this.#give(document);
  }

  /** Call whenever the document changes. A change from outside, such as a restored revision, can be undone too. */
  follow(): void {
    const { document } = this;
    // Read, so that the last good model is noted even while no view shows it.
    void this.good;
    const known = this.#known;
    this.#known = document;
    if (known && known.text !== document.text)
      this.#history = record(
        untrack(() => this.#history),
        known,
      );
  }

  #give(document: ModelDocument): void {
    this.#known = document;
    this.host.change(document);
  }

  /** Asks for a file, and stores it with the change that names it. Another file of the same name is kept apart. */
  async attachFile(naming: (name: string) => Change | readonly Change[], replacing: string = ''): Promise<void> {
    const picked = await this.host.pickFile();
    if (!picked) return;
    const name = freeFileName(picked.name, { has: (other) => other !== replacing && this.document.files.has(other) });
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- a document is plain, immutable data
    const files = new Map([...this.document.files, [name, picked.bytes]]);
    this.replace(applyChanges({ text: this.document.text, files }, [naming(name)].flat()));
  }

  undo(): void {
    this.#take(undo(this.#history, this.document));
  }

  redo(): void {
    this.#take(redo(this.#history, this.document));
  }

  abandon(gesture: Gesture): void {
    this.#take(abandon(this.#history, gesture));
  }

  #take(step: Step<ModelDocument> | undefined): void {
    if (!step) return;
    this.#history = step.history;
    this.typing = undefined;
    this.revision++;
    this.#give(step.state);
  }

  /** The chosen item of a top-level list; −1 if the list is empty. */
  selected(list: string): number {
    return Math.min(this.#selected[list] ?? 0, listAt(this.data, [list]).length - 1);
  }

  /** Where an item of the text is in the last good model, in which a file before it stands for many. */
  indexInModel(list: string, index: number): number {
    return indexInModel(this.good?.model.data, list, index);
  }

  select(list: string, index: number): void {
    this.topic = list;
    this.#selected[list] = Math.max(index, 0);
  }

  /** For a control: a finding about its value, or about the pair or position that it is part of. */
  severityAt(path: FieldPath): Severity | undefined {
    const key = path[path.length - 1];
    const grouped = typeof key === 'number' || (path.length > 3 && COORDINATES.includes(key));
    return this.#at.get(keyOf(path)) ?? (grouped ? this.#at.get(keyOf(path.slice(0, -1))) : undefined);
  }

  /** For a tab or a list's row: a finding about anything inside. */
  severityWithin(path: FieldPath): Severity | undefined {
    return this.#within.get(keyOf(path));
  }

  /** The findings for which this is the nearest place on screen. */
  noticesAt(path: FieldPath): readonly Finding[] {
    return this.#notices.get(keyOf(path)) ?? [];
  }
}

export const [getSession, setSession] = createContext<Session>();
