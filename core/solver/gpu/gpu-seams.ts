import { sum } from 'd3-array';
import type { PlacedSeam } from '../assembly.ts';
import type { GpuContext } from './gpu-part.ts';
import { seamKernels, workgroupsFor } from './kernel-sources.ts';
import { type Stage, stageOf } from './stages.ts';

/** A rank's seams on the device. A step reads one buffer back for them, and writes one. */
export interface GpuSeams {
  readonly post: readonly Stage[];
  readonly collect: readonly Stage[];
  /** Submits work that ends with `post`, and then work for the meantime. Resolves when `collect` may follow. */
  exchange(posting: GPUCommandEncoder, meanwhile: () => GPUCommandEncoder): Promise<void>;
}

export async function createGpuSeams(
  { pool, kernels, shared }: GpuContext,
  seams: readonly PlacedSeam[],
): Promise<GpuSeams> {
  const counts = seams.map(({ seam }) => seam.components * seam.posted.length);
  const firsts = counts.map((_, at) => sum(counts.slice(0, at)));
  const [outgoing, incoming] = [0, 1].map(() => new Float32Array(sum(counts)));
  const mail = { outgoing: pool.zeros(outgoing.byteLength), incoming: pool.zeros(incoming.byteLength) };
  const stages = await Promise.all(
    seams.map(({ seam, firstSlots }, at) => {
      const { posted, starts, terms, pointCount, components } = seam;
      const buffers = {
        ...shared,
        ...mail,
        first_slots: pool.upload(firstSlots),
        posted: pool.upload(posted),
        term_starts: pool.upload(starts),
        terms: pool.upload(terms),
        first_value: pool.uniform([firsts[at]]),
      };
      const { post, collect } = seamKernels(components);
      return Promise.all([
        stageOf(kernels, post, buffers, workgroupsFor(posted.length), {
          bytes: 24 * posted.length + 4 * counts[at],
          flops: 0,
        }),
        stageOf(kernels, collect, buffers, workgroupsFor(pointCount), {
          bytes: 40 * pointCount + 4 * (terms.length + counts[at]),
          flops: counts[at],
        }),
      ]);
    }),
  );
  const spanOf = (values: Float32Array, at: number): Float32Array =>
    values.subarray(firsts[at], firsts[at] + counts[at]);
  return {
    post: stages.flatMap(([post]) => post),
    collect: stages.flatMap(([, collect]) => collect),
    async exchange(posting, meanwhile): Promise<void> {
      const read = pool.submitAndLend(posting, [mail.outgoing]);
      pool.device.queue.submit([meanwhile().finish()]);
      const loan = await read;
      new Uint8Array(outgoing.buffer).set(loan.pieces[0]);
      loan.giveBack();
      seams.forEach(({ seam }, at) => seam.begin(spanOf(outgoing, at), spanOf(incoming, at)));
      for (const { seam } of seams) await seam.finish();
      // Whole, so that it goes with the next submit.
      pool.device.queue.writeBuffer(mail.incoming, 0, incoming);
    },
  };
}
