// The absorbing layer: shells of elements outside the domain, each wider than the last. A wave that spans ever fewer
// elements meets a viscosity that acts only along the shell's normal and grows with the width, so every frequency is
// absorbed at the depth that suits it. It can only take energy away. docs/accuracy.md gives what it reflects.
import { bisectLeft, cumsum, range } from 'd3-array';
import type { Model } from '../model/schema.ts';
import { DEFAULT_DEGREE } from './basis.ts';
import type { Damper, Mesh, Shell } from './mesh.ts';

export type { Shell };

const DEPTHS: Readonly<Record<Model['accuracy'], number>> = { draft: 6, standard: 11, fine: 15 };
/** The viscous time at the outer edge, in the slowest wave's crossings of the last shell. */
const VISCOSITY = 0.35;
/** The powers by which that builds up with depth, and by which the shells widen. */
const RAMP = 1.45;
const WIDENING = 2.25;
/** The first shell is at least this much wider than the domain's elements, which is the room that its damper has. */
const LEAST_WIDENING = 1.12;

/** In shortest wavelengths. A wider element turns the shortest waves back. */
function firstWidth(degree: number = DEFAULT_DEGREE): number {
  return 0.21 * degree - 0.28;
}

/** How many shells the sponge has. Small elements of low degree need more. */
export function spongeDepth({ boundaries, accuracy, mesh }: Model): number {
  const more = Math.max(firstWidth() / firstWidth(mesh?.degree), 1);
  return boundaries?.spongeElements ?? Math.round(more * DEPTHS[accuracy]);
}

/** What a sponge lies against. */
export interface Edge {
  /** Of the slowest wave there, m/s. */
  readonly speed: number;
  /** Of the domain's elements, m. No shell is stiffer than they are, or it would shorten the step. */
  readonly width: number;
}

/** From the domain outwards. */
export function spongeShells(model: Model, { speed, width: edge }: Edge): Shell[] {
  const count = spongeDepth(model);
  const wavelengths = firstWidth(model.mesh?.degree);
  const frequency = model.boundaries?.spongeFrequency ?? model.frequency;
  const first = Math.max((wavelengths * speed) / frequency, LEAST_WIDENING * edge);
  const widths = range(count).map((index) => first / Math.cos((Math.PI * (index + 0.5)) / (2 * count + 1)) ** WIDENING);
  const viscous = widths.map(
    (width, index) => VISCOSITY * ((index + 1) / count) ** RAMP * (width / speed) * (firstWidth() / wavelengths),
  );
  const time = Math.max(...widths.map((width, index) => viscous[index] / ((width / edge) ** 2 - 1)));
  return widths.map((width, index) => ({
    width,
    gains: [(viscous[index - 1] ?? 0) / time, viscous[index] / time],
    time,
  }));
}

export interface SpongeLayout {
  /** The domain's ranges along x, y and z, in model coordinates. */
  readonly domain: readonly (readonly [number, number])[];
  /** Those beyond each face of the domain, in the order of an element's faces. */
  readonly shells: readonly (readonly Shell[])[];
}

export function createSponge({ domain, shells }: SpongeLayout): Mesh['sponge'] {
  const reaches = shells.map((list) => cumsum(list, ({ width }) => width));
  const damperAt = (axis: number, place: number): Damper | undefined => {
    const side = Number(place > domain[axis][1]);
    const [face, outwards] = [2 * axis + side, 2 * side - 1];
    const beyond = outwards * (place - domain[axis][side]);
    const index = bisectLeft(reaches[face], beyond);
    const shell = beyond > 0 ? shells[face].at(index) : undefined;
    if (!shell) return undefined;
    const rise = (shell.gains[1] - shell.gains[0]) / shell.width;
    return { gain: shell.gains[1] - rise * (reaches[face][index] - beyond), slope: outwards * rise, time: shell.time };
  };
  return (...point) => {
    const dampers = point.map((place, axis) => damperAt(axis, place));
    return dampers.some(Boolean) ? dampers : undefined;
  };
}
