import { textFile, type TraceFile } from '../../formats/trace-text.ts';
import { elementMap, mapPoint } from '../../mesh/element-map.ts';
import { isFluidElement } from '../../mesh/mesh.ts';
import { InputError } from '../../model/input-error.ts';
import type { Model } from '../../model/schema.ts';
import { instantAt } from '../../model/utc.ts';
import type { Vec3 } from '../../model/vector.ts';
import { figure } from '../../model/wording.ts';
import type { Load } from '../../solver/loads.ts';
import type { Simulation } from '../../solver/simulation.ts';

/** As many as a deck may have to be read again. */
const MOST_VALUES = 20_000_000;
const DYNE_CM_IN_NEWTON_METRE = 1e7;

function headerOf(model: Model, start: number): string {
  const date = new Date(instantAt(model, start) / 1000).toISOString();
  return `PDE ${date.slice(0, -1).replace(/[-T:]/g, ' ')} 0 0 0 0 0 Lobatto`;
}

function strengthRows(strength: Load['strength']): string[] {
  if ('tensor' in strength) {
    const [xx, yy, zz, xy, xz, yz] = strength.tensor.map((moment) => moment * DYNE_CM_IN_NEWTON_METRE);
    return Object.entries({ Mrr: zz, Mtt: yy, Mpp: xx, Mrt: -yz, Mrp: xz, Mtp: -xy }).map(
      ([name, value]) => `${name}: ${value.toExponential(9)}`,
    );
  }
  const force = 'force' in strength ? strength.force : strength.traction;
  const size = Math.hypot(...force);
  const parts = ['E', 'N', 'Z_UP'].map(
    (axis, n) => `component dir vect source ${axis}: ${size ? force[n] / size : Number(n === 2)}`,
  );
  return ['source time function: 0', `factor force source: ${size.toExponential(9)}`, ...parts];
}

/** Every point source that the run has, subfaults included, each with its history as an external time function. */
export function* sourceFiles(model: Model, simulation: Simulation, shift: Vec3): Generator<TraceFile> {
  const {
    problem: { mesh, loads, histories },
    steps,
    traces,
  } = simulation;
  if (loads.length * steps > MOST_VALUES) {
    const message = `The time functions of ${figure(loads.length)} point sources would hold more than ${figure(MOST_VALUES)} values.`;
    throw new InputError({ field: ['sources'], message, remedy: 'Use fewer subfaults, or a shorter duration.' });
  }
  const changes = simulation.amplitudes(0, steps);
  const blocks: string[] = [];
  for (const [
    index,
    {
      locations: [{ element, reference }],
      strength,
      history,
    },
  ] of loads.entries()) {
    // In a fluid SPECFEM3D takes only a tensor's size, so its sign goes into the history.
    const sign = isFluidElement(mesh, element) && 'tensor' in strength ? Math.sign(strength.tensor[0]) : 1;
    const [x, y, z] = mapPoint(elementMap(mesh, element), reference).map((value, axis) =>
      Number((value + (mesh.origin[axis] - shift[axis])).toFixed(6)),
    );
    const name = `DATA/time_functions/${index + 1}.txt`;
    let factor = 0;
    yield textFile(
      name,
      Array.from(
        { length: steps },
        (_, step) => `${Math.fround((factor += sign * changes[step * histories + history])).toExponential(8)}\n`,
      ).join(''),
    );
    const head =
      'tensor' in strength
        ? [headerOf(model, traces.start), `event name: source_${index + 1}`, 'time shift: 0', 'half duration: 0']
        : [`FORCE ${index + 1}`, 'time shift: 0', 'hdurorf0: 0'];
    blocks.push(
      [...head, `latorUTM: ${y}`, `longorUTM: ${x}`, `depth: ${z}`, ...strengthRows(strength), `./${name}\n`].join(
        '\n',
      ),
    );
  }
  yield textFile('force' in loads[0].strength ? 'DATA/FORCESOLUTION' : 'DATA/CMTSOLUTION', blocks.join(''));
}
