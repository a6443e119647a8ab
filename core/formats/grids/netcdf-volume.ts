import { tooMany } from '../../model/rules/common.ts';
import { refuseAt } from '../../model/input-error.ts';
import { LIMITS } from '../../model/limits.ts';
import { refuse } from '../../model/validate.ts';
import type { VolumeData } from '../../model/volume.ts';
import { figure, listOf, quote, someOf } from '../../model/wording.ts';
import { type Dimension, estimateNote, LEAST_IN_SI, rhoOfVp, scaleOfUnit, vpOfVs, vsOfVp } from '../ground/rock.ts';
import { fillGaps } from './fill-gaps.ts';
import { type Netcdf, sizeOf, textOf, unpacked, type Variable } from './netcdf.ts';
import { type Axis, axesOf } from './netcdf-axes.ts';

interface Gridded {
  readonly variable: Variable;
  readonly axes: readonly Axis[];
}

type Values = Float32Array | undefined;

/** A depth axis with no unit that ends within this is in km, as the EMC conventions have it. */
const DEEPEST_KM = 6400;

export function volumesIn(file: Netcdf): Gridded[] {
  return file.variables.flatMap((variable) => {
    const axes = axesOf(file, variable);
    return axes?.length === 3 && axes[2].values.length > 1 ? [{ variable, axes }] : [];
  });
}

/** In SI units and the order of a volume's nodes. What is not positive, such as water's vs, counts as a gap. */
function valuesOf(
  { variable, axes: [east, north, down] }: Gridded,
  dimension: Dimension | undefined,
  notes: string[],
): Float32Array {
  const values = new Float32Array(sizeOf(variable.shape));
  const valueAt = unpacked(variable);
  let [node, most] = [0, 0];
  for (const level of down.offsets) {
    for (const row of north.offsets) {
      for (const column of east.offsets) {
        const value = valueAt(level + row + column);
        values[node++] = value > 0 ? value : NaN;
        if (value > most) most = value;
      }
    }
  }
  if (!dimension) return values;
  const [name, unit, likely] = [quote(variable.name), textOf(variable, 'units'), most < LEAST_IN_SI ? 1000 : 1];
  if (/%|percent/i.test(unit))
    refuseAt(undefined, `${name} is a perturbation, in per cent.`, 'Add it to its reference model first.');
  const stated = scaleOfUnit(unit, dimension);
  if (stated && stated !== likely)
    refuseAt(
      undefined,
      `${name} is said to be in ${quote(unit)}, but reaches ${figure(most)}.`,
      'Correct its units attribute.',
    );
  const units = dimension === 'speed' ? ['m/s', 'km/s'] : ['kg/m³', 'g/cm³'];
  if (!stated) notes.push(`${name} has no known unit, and is taken to be in ${units[Number(likely > 1)]}.`);
  return values.map((value) => value * likely);
}

/** The Voigt mean of a radially anisotropic speed, in which the vertical one has the weight `share`. */
function voigt(vertical: Values, horizontal: Values, share: number): Values {
  if (!vertical || !horizontal) return vertical ?? horizontal;
  return vertical.map((value, node) => Math.sqrt(share * value ** 2 + (1 - share) * horizontal[node] ** 2));
}

function verticalOf(
  { source, values, coordinates }: Axis,
  notes: string[],
): Pick<VolumeData, 'vertical' | 'datum'> & { levels: Float64Array } {
  const about = `${source.name} ${textOf(source, 'long_name', 'standard_name')}`;
  const positive = textOf(source, 'positive').toLowerCase();
  const isDepth = positive ? positive === 'down' : /dep/i.test(about);
  const inKm = !coordinates && isDepth && values[values.length - 1] <= DEEPEST_KM;
  if (!coordinates) notes.push(`${quote(source.name)} has no known unit, and is taken to be in ${inKm ? 'km' : 'm'}.`);
  const levels = values.map((value) => (inKm ? 1000 * value : value));
  const fromSeaLevel = isDepth && (levels[0] < 0 || /sea.?level|msl|geoid|radius/i.test(about));
  return { levels, vertical: isDepth ? 'depth' : 'z', ...(fromSeaLevel && { datum: 0 }) };
}

/** Reads a model in the conventions of EarthScope's Earth Model Collaboration. */
export function netcdfVolume(file: Netcdf): VolumeData {
  const [all, notes] = [volumesIn(file), [] as string[]];
  if (all.length === 0)
    refuseAt(
      undefined,
      'No variable lies over longitude, latitude and depth.',
      'Give a 3-D model, or use this file as a surface.',
    );
  const used: Gridded[] = [];
  const read = (name: RegExp, dimension?: Dimension): Values => {
    const found = all.find(({ variable }) => name.test(variable.name));
    if (!found) return undefined;
    used.push(found);
    refuse(tooMany([], sizeOf(found.variable.shape), LIMITS.volumeNodes, 'nodes', 'Crop or thin the model.'));
    if (found.axes.some(({ source }, axis) => source !== used[0].axes[axis].source)) {
      refuseAt(
        undefined,
        `${quote(found.variable.name)} lies on a grid of its own.`,
        'Put all the variables on one grid.',
      );
    }
    return valuesOf(found, dimension, notes);
  };
  const speed = (wave: string, share: number): Values =>
    read(new RegExp(`^v_?${wave}(?:_?(?:iso|voigt|abs|final|mean))?$`, 'i'), 'speed') ??
    voigt(read(new RegExp(`^v${wave}v$`, 'i'), 'speed'), read(new RegExp(`^v${wave}h$`, 'i'), 'speed'), share);
  const given = { vp: speed('p', 1 / 5), vs: speed('s', 2 / 3), rho: read(/^(?:rho|dens(?:ity)?)$/i, 'density') };
  if (used.some(({ variable }) => /^v[ps][vh]$/i.test(variable.name)))
    notes.push('Vertical and horizontal speeds are taken as one, their Voigt mean.');
  const vp = given.vp ?? given.vs?.map(vpOfVs);
  if (!vp) {
    const names = someOf(
      all.map(({ variable }) => quote(variable.name)),
      8,
    );
    refuseAt(
      undefined,
      `The file has no vp or vs, only ${names}.`,
      'Give whole speeds: add a perturbation to its reference model first.',
    );
  }
  const [vs, rho] = [given.vs ?? vp.map(vsOfVp), given.rho ?? vp.map(rhoOfVp)];
  const missing = (['vp', 'vs', 'rho'] as const).filter((name) => !given[name]);
  if (missing.length > 0) notes.push(estimateNote(listOf(missing, 'or')));
  const [qp, qs] = [read(/^q_?p$/i), read(/^q_?(?:s|mu)$/i)];
  const [east, north, down] = used[0].axes;
  const counts = [east, north, down].map(({ values }) => values.length);
  vp.forEach((value, node) => {
    if (!(value > vs[node] && rho[node] > 0)) vp[node] = vs[node] = rho[node] = NaN;
  });
  const [filled] = [vp, vs, rho, qp, qs].map((values) => (values ? fillGaps(values, counts) : 0));
  if ([vp, qp, qs].some((values) => Number.isNaN(values?.[0])))
    refuseAt(
      undefined,
      'No node has the values of a solid.',
      'See whether vp and vs are swapped, or a variable is empty.',
    );
  if (filled > 0)
    notes.push(
      `${figure(filled)} of ${figure(vp.length)} nodes have no solid’s values, and take those of their neighbours.`,
    );
  const { levels, ...vertical } = verticalOf(down, notes);
  return {
    axes: [east.values, north.values, levels],
    coordinates: east.coordinates,
    ...vertical,
    vp,
    vs,
    rho,
    ...(qp && { qp }),
    ...(qs && { qs }),
    notes,
  };
}
