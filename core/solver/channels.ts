import { isotropicStiffness, meanStressPerSlope } from '../model/anisotropy.ts';
import { layFibre, type LaidFibre } from '../model/fibre.ts';
import { type FieldPath, InputError } from '../model/input-error.ts';
import { isFluid } from '../model/material.ts';
import { expandReceivers, type ExpandedReceiver } from '../model/receivers.ts';
import { MOTIONS, QUANTITIES, type Motion, type Quantity } from '../model/schema.ts';
import type { Station } from '../model/traces.ts';
import { distance, subtract, type Vec3 } from '../model/vector.ts';
import { quote } from '../model/wording.ts';
import { READING_LENGTH } from './executor.ts';
import { mapOrRefuse, type Places, type Spot } from './places.ts';
import type { Probe } from './probes.ts';

/** A weight on one of a step's readings of the field. */
type Term = readonly [reading: number, weight: number];

/** One trace: a sum of readings, differentiated `order` times in time. */
export interface Channel {
  readonly order: number;
  readonly terms: readonly Term[];
}

/** What is read after each step, and how that becomes traces. */
export interface Wiring {
  readonly probes: readonly Probe[];
  readonly stations: readonly Station[];
  /** In the order of a TraceChunk's. */
  readonly channels: ReadonlyMap<Quantity, readonly Channel[]>;
}

const AXES = [0, 1, 2] as const;
/** A cable over uneven ground is taken as so many straight pieces to a gauge. */
const CHORDS_PER_GAUGE = 4;

/** Hands out probes, so that all who read one thing at one spot share one. */
class Switchboard {
  readonly probes: Probe[] = [];
  readonly #known = new Map<Spot, number[]>();

  /** The first reading of the field at a spot, or of its slope along an axis. */
  #reading(spot: Spot, along?: 0 | 1 | 2): number {
    const known = this.#known.get(spot) ?? [];
    this.#known.set(spot, known);
    known[along ?? 3] ??= this.probes.push({ ...spot.locations[0], along }) - 1;
    return READING_LENGTH * known[along ?? 3];
  }

  /** The displacement along a direction, which in a fluid is ∇χ / ρ. */
  motion(spot: Spot, direction: Vec3): Term[] {
    const { material } = spot;
    return AXES.filter((axis) => direction[axis] !== 0).map((axis) =>
      isFluid(material)
        ? [this.#reading(spot, axis), direction[axis] / material.rho]
        : [this.#reading(spot) + axis, direction[axis]],
    );
  }

  /** Σ weight(i, j) ∂uᵢ/∂xⱼ in a solid. */
  slopes(spot: Spot, weight: (i: number, j: number) => number): Channel {
    const terms = AXES.flatMap((j) => AXES.map((i): Term => [this.#reading(spot, j) + i, weight(i, j)]));
    return { order: 0, terms: terms.filter(([, size]) => size !== 0) };
  }

  /** −χ̈ in a fluid, and in a solid the mean of the normal stresses, negated. */
  pressure(spot: Spot): Channel {
    const { material } = spot;
    if (isFluid(material)) return { order: 2, terms: [[this.#reading(spot), -1]] };
    const c = material.stiffness ?? isotropicStiffness(material);
    return this.slopes(spot, (i, j) => -meanStressPerSlope(c, i, j));
  }
}

/** A fibre, with the spots that its channels have asked for so far, by their distance along it. */
interface Cable {
  readonly laid: LaidFibre;
  readonly spots: Map<number, Spot>;
}

/** The mean strain rate over a gauge is the rate at which its straight pieces lengthen, over its length. */
function fibreChannel(places: Places, board: Switchboard, cable: Cable, centre: number, field: FieldPath): Channel {
  const { gauge, corners, pointAt } = cable.laid;
  const spotAt = (along: number): Spot => {
    const key = Math.round((1e6 * along) / gauge);
    const spot = cable.spots.get(key) ?? places.find(pointAt(along), field, 'solid');
    cable.spots.set(key, spot);
    return spot;
  };
  const chords = typeof (places.model.terrain ?? 0) === 'number' ? 1 : CHORDS_PER_GAUGE;
  const even = Array.from({ length: chords + 1 }, (_, end) => centre + gauge * (end / chords - 0.5));
  const bends = corners.filter((corner) => Math.abs(corner - centre) < gauge / 2);
  const ends = [...even, ...bends].sort((a, b) => a - b).map(spotAt);
  const pieces = ends.slice(1).map((to, index) => ({ from: ends[index], to }));
  const length = pieces.reduce((sum, { from, to }) => sum + distance(from.position, to.position), 0);
  const terms = pieces.flatMap(({ from, to }) => {
    const size = distance(from.position, to.position) * length || Infinity;
    const [x, y, z] = subtract(to.position, from.position).map((part) => part / size);
    return [...board.motion(to, [x, y, z]), ...board.motion(from, [-x, -y, -z])];
  });
  return { order: 1, terms };
}

function deformationChannels(board: Switchboard, spot: Spot, compass: Vec3[], quantity: Quantity): Channel[] {
  const [east, north, up] = compass;
  const sign = quantity === 'strain' ? 1 : -1;
  const part = (a: Vec3, b: Vec3): Channel => board.slopes(spot, (i, j) => (a[i] * b[j] + sign * b[i] * a[j]) / 2);
  return quantity === 'strain'
    ? [part(east, east), part(north, north), part(up, up), part(east, north), part(east, up), part(north, up)]
    : [part(up, north), part(east, up), part(north, east)];
}

export function wireReceivers(places: Places): Wiring {
  const { model } = places;
  const board = new Switchboard();
  const cables = model.receivers.map(({ fibre }) => fibre && { laid: layFibre(model, fibre), spots: new Map() });
  const receivers = expandReceivers(model);
  const recorded = QUANTITIES.filter((quantity) => receivers.some(({ quantities }) => quantities.includes(quantity)));
  const listed = [...new Set([...model.record.filter((quantity) => recorded.includes(quantity)), ...recorded])];

  function channelsOf({ name, at, field, cable }: ExpandedReceiver, spot: Spot, quantity: Quantity): Channel[] {
    const fibre = cables[Number(field[1])];
    if (quantity === 'strainRate')
      return fibre && cable ? [fibreChannel(places, board, fibre, cable.distance, field)] : [];
    if (quantity === 'pressure')
      return [board.pressure(isFluid(spot.material) ? spot : places.find(at, field, 'fluid'))];
    const compass = places.compass(spot.position);
    const order = MOTIONS.indexOf(quantity as Motion);
    if (order >= 0) return compass.map((direction) => ({ order, terms: board.motion(spot, direction) }));
    if (!isFluid(spot.material)) return deformationChannels(board, spot, compass, quantity);
    const message = `Station ${quote(name)} is in a fluid, where ${quantity} is not recorded.`;
    throw new InputError({ field, message, remedy: 'Give this receiver a record of its own, such as [pressure].' });
  }

  const channels = new Map(
    (receivers.length > 0 ? listed : model.record).map((quantity): [Quantity, Channel[]] => [quantity, []]),
  );
  const stations = mapOrRefuse(receivers, (receiver): Station => {
    const { network, name, at, field, quantities, cable } = receiver;
    const spot = places.find(at, field, 'solid');
    for (const quantity of quantities) channels.get(quantity)?.push(...channelsOf(receiver, spot, quantity));
    const own = quantities.length < listed.length && { quantities };
    return { network, name, position: spot.position, ...own, ...(cable && { cable }) };
  });
  return { probes: board.probes, stations, channels };
}
