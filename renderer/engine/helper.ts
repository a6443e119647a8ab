import { type HelperJob, kernelsOver } from '../../core/solver/simd/threads.ts';

onmessage = ({ data: job }: MessageEvent<HelperJob>): void => {
  const kernels = kernelsOver(job);
  postMessage('ready');
  kernels.help(job.scratch);
  close();
};
