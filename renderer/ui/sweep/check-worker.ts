// A worker, since a thousand runs take seconds to plan. It is given a SweepQuestion, and answers with a SweepCheck.
import '../../ipc/jitless.ts';
import { decodeFiles } from '../../../core/formats/grids/decoded-files.ts';
import { errorData } from '../../../core/model/error-data.ts';
import { costOf } from '../../../core/sweep/cost.ts';
import { expandSweep, sweepWarnings } from '../../../core/sweep/expand.ts';
import type { SweepCheck, SweepQuestion } from './check.ts';

async function check({ document, device }: SweepQuestion): Promise<SweepCheck> {
  try {
    await decodeFiles(document.files);
    const sweep = expandSweep(document, undefined, device);
    const runs = sweep.runs.map(({ text, ...run }) => run);
    return { planned: { runs, cost: costOf(sweep), warnings: sweepWarnings(sweep) }, problems: [] };
  } catch (error) {
    const { message, problems = [{ field: ['sweep'], message, remedy: 'Undo the last change.' }] } = errorData(error);
    return { problems };
  }
}

addEventListener(
  'message',
  ({ data }: MessageEvent<SweepQuestion>) => void check(data).then((own) => postMessage(own)),
);
