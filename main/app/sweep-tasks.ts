import { decodeFiles } from '../../core/formats/grids/decoded-files.ts';
import type { ModelDocument } from '../../core/formats/model-file.ts';
import { expandSweep } from '../../core/sweep/expand.ts';
import type { SlurmSettings } from '../../core/sweep/slurm-settings.ts';
import { type SweepOutline, sweepOutlineSchema } from '../../core/sweep/sweep.ts';
import { writeJob } from '../io/slurm-folder.ts';
import { contentsOf, saveResults, SweepFolder } from '../io/sweep-folder.ts';
import { Project } from '../store/project.ts';
import { resultsOf } from '../store/sweep-results.ts';

interface SlurmExport {
  readonly folder: string;
  readonly document: ModelDocument;
  readonly settings: SlurmSettings;
}

/** What the file worker does for sweeps. */
export const SWEEP_TASKS = {
  async expandSweep(document: ModelDocument): Promise<{ outline: SweepOutline; texts: string[] }> {
    await decodeFiles(document.files);
    const sweep = expandSweep(document);
    return { outline: sweepOutlineSchema.parse(sweep), texts: sweep.runs.map(({ text }) => text) };
  },

  /** The tables and surveys that the command line writes. Gives the notes on them. */
  async exportSweep({ folder, path, runId }: { folder: string; path: string; runId: number }): Promise<string[]> {
    const project = new Project(path);
    try {
      return [...(await saveResults(folder, resultsOf(project, runId))).notes];
    } finally {
      project.close();
    }
  },

  async exportSlurmJob({ folder, document, settings }: SlurmExport): Promise<void> {
    await decodeFiles(document.files);
    await writeJob(await SweepFolder.write(folder, contentsOf(expandSweep(document), document)), settings);
  },
};
