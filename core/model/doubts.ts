import { basinFloorsOf, materialsOf, surfacesOf } from './ground.ts';
import type { Problem } from './input-error.ts';
import { placedMaterials } from './material-extents.ts';
import type { Model } from './schema.ts';
import { scalarMoment, sourceStrength } from './sources.ts';
import { volumeOf } from './volume.ts';
import { levelsOf, surveyVolume } from './volume-survey.ts';
import { figure, listOf } from './wording.ts';

function* materialDoubts(model: Model): Generator<Problem> {
  for (const { material, field } of materialsOf(model)) {
    const { vp, vs, rho, volume } = material;
    const doubt = (key: string, message: string, remedy: string): Problem => ({
      field: [...field, volume ? 'volume' : key],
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
  for (const { surface, field } of [...surfacesOf(model), ...basinFloorsOf(model)]) {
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

/** A body without a shape is just as large as its volume; every other material needs its volume everywhere. */
function* volumeDoubts(model: Model): Generator<Problem> {
  // Where a mesh's groups lie is not known here.
  if (model.mesh?.groups) return;
  const reported = new Set<string>();
  for (const { material, field, extent } of placedMaterials(model)) {
    const volume = volumeOf(model, material);
    if (!volume || !extent || field[0] === 'bodies' || reported.has(volume.name)) continue;
    const needed = [...surveyVolume(model, volume).footprint, levelsOf(volume, extent)];
    const names = volume.coordinates === 'degrees' ? ['longitude', 'latitude'] : ['x', 'y'];
    names.push(volume.vertical ?? volume.data.vertical ?? 'z');
    const gaps = volume.data.axes.flatMap((values, axis) => {
      const [[low, high], first, last] = [needed[axis], values[0], values[values.length - 1]];
      if (values.length === 1 || Math.max(first - low, high - last) <= 0.01 * (high - low)) return [];
      return `${names[axis]} from ${figure(first)} to ${figure(last)} where ${figure(low)} to ${figure(high)} is needed`;
    });
    if (gaps.length === 0) continue;
    reported.add(volume.name);
    yield {
      field: [...field, 'volume'],
      message: `The grid in ${volume.file} covers ${listOf(gaps, 'and')}; its edge values are used beyond.`,
      remedy: 'Check its units and whether its third axis is z or depth, or give a larger grid.',
    };
  }
}

/** Over this width the Earth's surface falls a kilometre from the middle's tangent plane, and paths shorten at depth. */
const WIDEST_FLAT_EARTH = 225_000;
const EARTH_RADIUS = 6_371_000;

function* curvatureDoubts({ domain }: Model): Generator<Problem> {
  const width = Math.max(domain.x[1] - domain.x[0], domain.y[1] - domain.y[0]);
  if (width <= WIDEST_FLAT_EARTH) return;
  const drop = figure(width ** 2 / (8 * EARTH_RADIUS) / 1000);
  yield {
    field: ['domain'],
    message: `The domain is ${figure(width / 1000)} km wide and flat, where the real Earth falls away by ${drop} km from its middle.`,
    remedy: 'Expect errors in the times of deep paths, or keep the domain under 225 km.',
  };
}

/** Values that can be run but are probably not what was meant. */
export function* modelDoubts(model: Model): Generator<Problem> {
  yield* model.data?.warnings ?? [];
  // Textbook problems are set in units of the speed and the density.
  if (!model.layers.some(({ vs, rho }) => vs === 1 && rho === 1)) {
    yield* materialDoubts(model);
    yield* strengthDoubts(model);
  }
  yield* lengthDoubts(model);
  yield* coverageDoubts(model);
  yield* volumeDoubts(model);
  yield* curvatureDoubts(model);
  if (model.receivers.length === 0) {
    yield {
      field: ['receivers'],
      message: 'There are no receivers, so the run gives no seismograms.',
      remedy: 'Add some, or check that the file is not cut off.',
    };
  }
}
