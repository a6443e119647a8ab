import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { COMPONENTS } from '../../../core/model/traces.ts';
import { Project } from '../../../main/store/project.ts';
import { CLI } from '../../tasks/build.ts';
import { writeModel } from './models.ts';

/** Values in a chunk, about as the solver sends them. */
const CHUNK_VALUES = 2 ** 20;
const COMPONENT_COUNT = COMPONENTS.velocity.length;

interface Size {
  readonly runs: number;
  readonly stations: number;
  readonly samples: number;
}

/** Wave trains that cross the stations, so that every trace differs and none is empty. */
function madeUpChunk({ stations, samples }: Size, first: number, count: number): Float32Array {
  const wave = Float32Array.from({ length: 2 * samples }, (_, n) => Math.sin(n / 9) * Math.sin(n / 310) ** 8);
  const chunk = new Float32Array(stations * COMPONENT_COUNT * count);
  for (let channel = 0; channel < stations * COMPONENT_COUNT; channel++) {
    const from = first + samples - Math.floor((samples * channel) / (3 * stations * COMPONENT_COUNT));
    chunk.set(wave.subarray(from, from + count), channel * count);
  }
  return chunk;
}

/** A project of finished runs. One short run is real, and lends its record to the rest, whose traces are made up. */
export async function writeProject(folder: string, name: string, size: Size): Promise<string> {
  const path = join(folder, `${name}.lobatto`);
  const model = writeModel(folder, name, size.stations, { duration: 0.1 });
  execFileSync(process.execPath, [CLI, 'run', model, '--backend=cpu', '--out', join(folder, name), '--save', path], {
    stdio: 'pipe',
  });
  const project = new Project(path);
  const { runs, results } = project;
  const [real] = runs.list();
  const { setup, header, record } = runs.details(real.id) ?? {};
  if (!setup || !header || !record) throw new Error(`${path} holds no finished run.`);
  const chunkSamples = Math.ceil(CHUNK_VALUES / (size.stations * COMPONENT_COUNT));
  for (let made = 0; made < size.runs; made++) {
    const id = runs.create(real.modelId);
    runs.saveSetup(id, { ...setup, precision: 'single' }, { ...header, sampleCount: size.samples });
    for (let firstSample = 0; firstSample < size.samples; firstSample += chunkSamples) {
      const sampleCount = Math.min(chunkSamples, size.samples - firstSample);
      await results.addTraces(id, {
        firstSample,
        sampleCount,
        data: { velocity: madeUpChunk(size, firstSample, sampleCount) },
      });
    }
    runs.finish(id, record);
  }
  runs.setDeleted(real.id, true);
  project.close();
  return path;
}
