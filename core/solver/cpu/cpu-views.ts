import type { ViewRequest, WaveProblem } from '../executor.ts';
import { AXIS_BITS, FRACTION_BITS, type FrameSamples, groupFrameSamples, sampleLocations } from '../frame-samples.ts';
import { assembleProbes, type ProbeRows } from '../probes.ts';
import { FRAME_CHANNELS, type PackedField } from '../views.ts';
import type { HostField } from './host-field.ts';

const CHANNELS = FRAME_CHANNELS.length;
const LARGEST_FRACTION = 2 ** FRACTION_BITS - 1;

const NO_VIEWS: ViewRequest = {
  framePoints: [],
  peakPoints: { elements: new Uint32Array(), references: new Float32Array() },
  peakStride: 1,
  peakFilter: [],
};

/** Visits each wanted element with the frame's channels at its nodes, laid out [node][channel], for a step of 1 s. */
export type ChannelReader = (
  isWanted: (element: number) => boolean,
  visit: (element: number, nodal: Float64Array) => void,
) => void;

/** Frames and peak maps on the CPU. */
export class CpuViews {
  private readonly problem: WaveProblem;
  private readonly request: ViewRequest;
  private readonly fields: readonly HostField[];
  private readonly readChannels: ChannelReader;
  private readonly frameSamples: FrameSamples;
  private readonly peakProbes: readonly ProbeRows[];
  /** For each point and horizontal axis: two numbers for each filter section, then the last filtered value. */
  private readonly filterState: Float64Array;
  private readonly velocity: Float32Array;
  private readonly acceleration: Float32Array;

  constructor(problem: WaveProblem, fields: readonly HostField[], readChannels: ChannelReader) {
    const { mesh, basis, views: request = NO_VIEWS } = problem;
    const parts = fields.map(({ part }) => part);
    const peakCount = request.peakPoints.elements.length;
    this.problem = problem;
    this.request = request;
    this.fields = fields;
    this.readChannels = readChannels;
    this.frameSamples = groupFrameSamples(mesh, basis, request.framePoints);
    this.peakProbes = assembleProbes(problem, sampleLocations(request.peakPoints), parts);
    this.filterState = new Float64Array(2 * peakCount * (2 * request.peakFilter.length + 1));
    this.velocity = new Float32Array(peakCount);
    this.acceleration = new Float32Array(peakCount);
  }

  get state(): (Float32Array | Float64Array)[] {
    return [this.filterState, this.velocity, this.acceleration];
  }

  afterStep(stepsDone: number): void {
    const { peakStride, peakFilter } = this.request;
    if (stepsDone % peakStride !== 0) return;
    const { dt } = this.problem;
    const state = this.filterState;
    this.peakProbes.forEach(({ outputs, starts, points, weights }, partition) => {
      const { displacement: change, part, stride, unit } = this.fields[partition];
      if (part.fluid) return;
      outputs.forEach((output, row) => {
        let [speedSquared, gainSquared] = [0, 0];
        for (let axis = 0; axis < 2; axis++) {
          let value = 0;
          for (let term = starts[row]; term < starts[row + 1]; term++) {
            value += weights[term] * change[stride * points[term] + axis];
          }
          value *= unit / dt;
          let at = (2 * output + axis) * (2 * peakFilter.length + 1);
          for (const { b0, b1, b2, a1, a2 } of peakFilter) {
            const filtered = b0 * value + state[at];
            state[at] = b1 * value - a1 * filtered + state[at + 1];
            state[at + 1] = b2 * value - a2 * filtered;
            value = filtered;
            at += 2;
          }
          speedSquared += value ** 2;
          gainSquared += (value - state[at]) ** 2;
          state[at] = value;
        }
        this.velocity[output] = Math.max(this.velocity[output], Math.sqrt(speedSquared));
        this.acceleration[output] = Math.max(this.acceleration[output], Math.sqrt(gainSquared) / (peakStride * dt));
      });
    });
  }

  peaks(): { velocity: Float32Array; acceleration: Float32Array } {
    return { velocity: this.velocity.slice(), acceleration: this.acceleration.slice() };
  }

  frame(): PackedField[] {
    const { size } = this.problem.basis;
    const { starts, samples } = this.frameSamples;
    const values = new Float64Array((CHANNELS * samples.length) / 2);
    this.readChannels(
      (element) => starts[element] < starts[element + 1],
      (element, nodal) => {
        for (let sample = starts[element]; sample < starts[element + 1]; sample++) {
          interpolate(nodal, size, samples[2 * sample], values, CHANNELS * samples[2 * sample + 1]);
        }
      },
    );
    let first = 0;
    return this.request.framePoints.map(({ elements }) =>
      packChannels(values.subarray(first, (first += CHANNELS * elements.length)), 1 / this.problem.dt),
    );
  }
}

function interpolate(nodal: Float64Array, size: number, place: number, values: Float64Array, to: number): void {
  for (let corner = 0; corner < 8; corner++) {
    let node = 0;
    let weight = 1;
    for (let axis = 2; axis >= 0; axis--) {
      const packed = (place >> (AXIS_BITS * axis)) & ((1 << AXIS_BITS) - 1);
      const fraction = (packed & LARGEST_FRACTION) / LARGEST_FRACTION;
      const upper = (corner >> axis) & 1;
      node = size * node + (packed >> FRACTION_BITS) + upper;
      weight *= upper ? fraction : 1 - fraction;
    }
    for (let channel = 0; channel < CHANNELS; channel++)
      values[to + channel] += weight * nodal[CHANNELS * node + channel];
  }
}

/** Turns values laid out [point][channel] into 16 bits, with each channel's largest at full scale. */
function packChannels(values: Float64Array, unit: number): PackedField {
  const count = values.length / CHANNELS;
  const packed = new Int16Array(values.length);
  const scales = FRAME_CHANNELS.map((_, channel) => {
    let largest = 0;
    for (let at = channel; at < values.length; at += CHANNELS) largest = Math.max(largest, Math.abs(values[at]));
    for (let point = 0; point < count; point++) {
      packed[channel * count + point] = Math.round((32767 * values[CHANNELS * point + channel]) / largest);
    }
    return (unit * largest) / 32767;
  });
  return { scales, values: packed };
}
