import { piecesOf } from '../../../core/formats/pieces.ts';
import { plainFileName } from '../../../core/formats/safe-text.ts';
import type { StoredDocument } from '../../../core/formats/stored-document.ts';
import type { TraceChoice } from '../../../core/formats/trace-choice.ts';
import type { RunFormat } from '../../../core/exports/run-formats.ts';
import type { SlurmSettings } from '../../../core/sweep/slurm-settings.ts';
import { main } from '../state/main-process.ts';
import { notices } from '../state/notices.svelte.ts';
import type { NamedBytes } from './file-names.ts';

/** Asks where, then writes. Nothing is left behind if `write` fails. */
async function exportTo(kind: 'file' | 'folder', name: string, write: (id: number) => Promise<void>): Promise<void> {
  const id = await main.beginExport({ kind, name: plainFileName(name) });
  if (id === undefined) return;
  try {
    await write(id);
    const action = { label: 'Show in folder', act: () => main.showExport(id) };
    notices.add({ kind: 'info', message: `Saved ${await main.finishExport(id)}`, action });
  } catch (error) {
    await main.abandonExport(id);
    throw error;
  }
}

export function saveFile(name: string, bytes: Uint8Array): Promise<void> {
  return exportTo('file', name, async (id) => {
    for (const piece of piecesOf(bytes)) await main.appendToExport({ id, piece });
  });
}

export function saveFolder(folderName: string, files: Iterable<NamedBytes> | AsyncIterable<NamedBytes>): Promise<void> {
  return exportTo('folder', folderName, async (id) => {
    for await (const { name, bytes } of files) {
      for (const piece of piecesOf(bytes)) await main.appendToExport({ id, name, piece });
    }
  });
}

function tell(notes: readonly string[]): void {
  if (notes.length > 0) notices.add({ kind: 'warning', message: notes.join(' ') });
}

export function saveRun(folderName: string, runId: number, formats: RunFormat[], choice: TraceChoice): Promise<void> {
  return exportTo('folder', folderName, async (id) => tell(await main.appendTraces({ id, runId, formats, choice })));
}

export function saveDeck(folderName: string, document: StoredDocument): Promise<void> {
  return exportTo('folder', folderName, async (id) => tell(await main.appendDeck({ id, document })));
}

export function saveSweep(folderName: string, runId: number): Promise<void> {
  return exportTo('folder', folderName, async (id) => tell(await main.appendSweep({ id, runId })));
}

export function saveSlurmJob(folderName: string, document: StoredDocument, settings: SlurmSettings): Promise<void> {
  return exportTo('folder', folderName, (id) => main.appendSlurmJob({ id, document, settings }));
}
