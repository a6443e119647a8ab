import { surfacesOf } from './ground.ts';
import type { Problem } from './input-error.ts';
import type { Model } from './schema.ts';
import { scalarMoment, sourceStrength } from './sources.ts';
import { figure } from './wording.ts';

function* materialDoubts({ layers }: Model): Generator<Problem> {
  for (const [index, { vp, vs, rho }] of layers.entries()) {
    const doubt = (key: string, message: string, remedy: string): Problem => ({
      field: ['layers', index, key],
      message,
      remedy,
    });
    if (vs > 0 && vs < 15)
      yield doubt(
        'vs',
        `vs of ${figure(vs)} m/s is slower than any ground.`,
        'If it is in km/s, multiply the speeds by 1000.',
      );
    else if (vp > 15_000)
      yield doubt('vp', `vp of ${figure(vp)} m/s is faster than any rock.`, 'Check that it is in m/s.');
    if (rho < 25)
      yield doubt(
        'rho',
        `A density of ${figure(rho)} kg/m³ is lighter than snow.`,
        'If it is in g/cm³, multiply it by 1000.',
      );
    else if (rho > 20_000)
      yield doubt('rho', `A density of ${figure(rho)} kg/m³ is heavier than any rock.`, 'Check that it is in kg/m³.');
    if (vp < 1.41 * vs) {
      yield doubt(
        'vs',
        `vp/vs of ${figure(vp / vs)} gives a negative Poisson's ratio, which is rare in rock.`,
        'Check both speeds.',
      );
    }
  }
}

/** Lengths far below the wavelength have usually been given in kilometres. */
function* lengthDoubts({ domain, layers, sources, frequency }: Model): Generator<Problem> {
  const wavelength = Math.min(...layers.map(({ vp, vs }) => vs || vp)) / frequency;
  const remedy = 'Lengths are in metres: multiply kilometres by 1000.';
  const width = Math.min(domain.x[1] - domain.x[0], domain.y[1] - domain.y[0]);
  if (width < wavelength / 4) {
    yield {
      field: ['domain'],
      message: `The domain is ${figure(width)} m across, and the shortest wave is ${figure(wavelength)} m long.`,
      remedy,
    };
    return;
  }
  for (const [index, { thickness, vp, vs }] of layers.entries()) {
    if (thickness === undefined || thickness >= (vs || vp) / frequency / 50) continue;
    yield {
      field: ['layers', index, 'thickness'],
      message: `A layer ${figure(thickness)} m thick is too thin for these waves to feel, and it shortens the time step.`,
      remedy: `${remedy} Otherwise merge it with a neighbour.`,
    };
  }
  const shallow = sources.findIndex(
    ({ mechanism, at }) => mechanism && at?.depth && at.depth > 0 && at.depth < wavelength / 50,
  );
  if (shallow >= 0) {
    yield {
      field: ['sources', shallow, 'at', 'depth'],
      message: `The earthquake is only ${sources[shallow].at?.depth} m deep.`,
      remedy,
    };
  }
}

function* strengthDoubts({ sources }: Model): Generator<Problem> {
  for (const [index, source] of sources.entries()) {
    const strength = sourceStrength(source);
    const field = ['sources', index, source.mechanism ? 'mechanism' : 'tensor'];
    if (strength && 'tensor' in strength && scalarMoment(strength.tensor) > 3e23) {
      yield {
        field,
        message: 'The moment is larger than that of any known earthquake.',
        remedy: 'If it is in dyne·cm, multiply it by 1e-7.',
      };
    }
    const moment = source.mechanism?.moment ?? Infinity;
    if (moment > 1 && moment < 10) {
      yield {
        field,
        message: `A moment of ${figure(moment)} N·m is tiny.`,
        remedy: 'If it is a magnitude, give it as magnitude.',
      };
    }
  }
}

function* coverageDoubts(model: Model): Generator<Problem> {
  for (const { surface, field } of surfacesOf(model)) {
    if (typeof surface === 'number' || !('heights' in surface)) continue;
    for (const axis of ['x', 'y'] as const) {
      const [first, last] = surface[axis];
      const cell = (last - first) / ((axis === 'x' ? surface.heights[0] : surface.heights).length - 1);
      const [low, high] = model.domain[axis];
      // A raster's heights lie half a cell inside its edge.
      if (Math.max(first - low, high - last) <= Math.min(0.501 * cell, 0.05 * (high - low))) continue;
      yield {
        field,
        message: `The grid covers ${axis} from ${figure(first)} to ${figure(last)} and the domain from ${figure(low)} to ${figure(high)}; its edge heights are used beyond.`,
        remedy: 'Check that its coordinates are metres in the domain’s system, or give a larger grid.',
      };
      break;
    }
  }
}

/** Values that can be run but are probably not what was meant. */
export function* modelDoubts(model: Model): Generator<Problem> {
  // Textbook problems are set in units of the speed and the density.
  if (!model.layers.some(({ vs, rho }) => vs === 1 && rho === 1)) {
    yield* materialDoubts(model);
    yield* strengthDoubts(model);
  }
  yield* lengthDoubts(model);
  yield* coverageDoubts(model);
  if (model.receivers.length === 0) {
    yield {
      field: ['receivers'],
      message: 'There are no receivers, so the run gives no seismograms.',
      remedy: 'Add some, or check that the file is not cut off.',
    };
  }
}
