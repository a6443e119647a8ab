import { groupLabel } from '../../model/imported-mesh.ts';
import { countOf, figure, someOf } from '../../model/wording.ts';
import type { Coordinates } from '../file-places.ts';
import { binaryGridIn, isBinaryGrid } from '../grids/decoded-files.ts';
import { rasterIn, volumeIn } from '../grids/grid-file.ts';
import { surfacesIn } from '../grids/netcdf-surface.ts';
import { likelyCoordinates } from '../grids/place-raster.ts';
import type { Cells } from '../grids/raster.ts';
import { profileIn } from '../ground/profile-file.ts';
import { meshIn } from '../mesh-file.ts';
import type { FileChoice } from './file-use.ts';
import { extentFacts, type Fact, type Point, type Preview, rangeText, type Sketch } from './preview-parts.ts';

const SKETCH_CELLS = 160;
const SKETCHED_DEPTH = 100_000;

function pictureOf({ x, y, columns, rows, values }: Cells, coordinates: Coordinates, scale: number): Sketch {
  const [width, height] = [columns, rows].map((count) => Math.min(count, SKETCH_CELLS));
  const nearest = (index: number, few: number, many: number): number => Math.floor(((index + 0.5) * many) / few);
  const narrowing = coordinates === 'degrees' ? Math.cos(((y[0] + y[1]) * Math.PI) / 360) : 1;
  return {
    columns: width,
    rows: height,
    aspect: (narrowing * (x[1] - x[0])) / (y[1] - y[0]) || 1,
    values: new Float32Array(width * height).map(
      (_, n) =>
        scale * values[nearest(n % width, width, columns) + columns * nearest(Math.floor(n / width), height, rows)],
    ),
  };
}

function axesText(stated: Coordinates | undefined, taken: Coordinates, system?: string): string {
  if (taken === 'metres' && system)
    return `Projected: ${/^\w+\["([^"]*)/.exec(system)?.[1] ?? system.replace(/ \+(?:ellps|a|b|pm|axis|no_defs)\b\S*/g, '')}`;
  if (stated) return stated === 'degrees' ? 'Degrees' : 'Metres';
  return taken === 'degrees' ? 'Not stated; degrees, if the domain is on the Earth' : 'Not stated; the domain’s metres';
}

export function previewSurface(bytes: Uint8Array, { file, variable }: FileChoice): Preview {
  const raster = rasterIn(bytes, file, [], variable);
  const { format, x, y, columns, rows, values, scale = 1, notes } = raster;
  const coordinates = raster.coordinates ?? likelyCoordinates(raster, true);
  const gaps = (values as Float32Array).reduce((count, value) => count + Number(Number.isNaN(value)), 0);
  const grid = isBinaryGrid(bytes) ? binaryGridIn(bytes) : raster;
  const variables = 'variables' in grid ? surfacesIn(grid).map((surface) => surface.variable.name) : [];
  const steps = [(x[1] - x[0]) / (columns - 1), (y[1] - y[0]) / (rows - 1)].map(figure);
  const facts: Fact[] = [
    ['Holds', `${columns} × ${rows} cells of ${steps.join(' × ')}${coordinates === 'degrees' ? '°' : ' m'}`],
    ['Axes', axesText(raster.coordinates, coordinates, raster.system)],
    ...extentFacts(x, y, coordinates),
    [
      'z, up',
      `${rangeText(
        values.map((value) => value * scale),
        'm',
      )}${scale === 1 ? '' : `: the file’s values times ${figure(scale)}`}`,
    ],
    ['No data', countOf(gaps, 'cell')],
  ];
  return {
    format,
    facts,
    notes,
    sketch: pictureOf(raster, coordinates, scale),
    ...(variables.length > 1 && { variables }),
  };
}

export function previewVolume(bytes: Uint8Array, { file }: FileChoice): Preview {
  const data = volumeIn(bytes, file, []);
  const [x, y, levels] = data.axes;
  const coordinates = data.coordinates ?? likelyCoordinates({ x, y }, true);
  const isDepth = data.vertical === 'depth';
  const top = data.vs.subarray(isDepth ? 0 : -x.length * y.length);
  const facts: Fact[] = [
    [
      'Holds',
      `${data.axes.map(({ length }) => length).join(' × ')} nodes${data.stiffness ? ', with 21 constants each' : ''}`,
    ],
    ['Axes', axesText(data.coordinates, coordinates)],
    ...extentFacts(x, y, coordinates),
    [
      isDepth ? 'Depth' : 'z, up',
      `${rangeText(levels, 'm')}${isDepth ? ` below ${data.datum === undefined ? 'the ground' : 'sea level'}` : ''}`,
    ],
    ['vp', rangeText(data.vp, 'm/s')],
    ['vs', rangeText(data.vs, 'm/s')],
    ['Density', rangeText(data.rho, 'kg/m³')],
    ['Qs', data.qs ? rangeText(data.qs, '') : 'Not given'],
  ];
  const cells: Cells = {
    x: [x[0], x[x.length - 1]],
    y: [y[0], y[y.length - 1]],
    columns: x.length,
    rows: y.length,
    values: top,
  };
  const format = isBinaryGrid(bytes)
    ? binaryGridIn(bytes).format
    : data.limits
      ? 'SPECFEM3D tomography'
      : 'Table of nodes';
  return { format, facts, notes: data.notes ?? [], sketch: pictureOf(cells, coordinates, 1) };
}

export function previewLayers(bytes: Uint8Array, { file }: FileChoice): Preview {
  const { format, layers, notes } = profileIn(bytes, file, []);
  const rocks = layers.flatMap(({ upper, lower }) => [upper, lower]);
  const qs = rocks.flatMap((rock) => rock.qs ?? []);
  const deepest = Math.min(1.2 * layers[layers.length - 1].top || 1000, SKETCHED_DEPTH);
  const curves = (['vs', 'vp'] as const).map((speed) =>
    layers
      .filter(({ top }) => top < deepest)
      .flatMap(({ top, upper, lower }, n): Point[] => [
        [upper[speed], -top],
        [lower[speed], -Math.min(layers.at(n + 1)?.top ?? deepest, deepest)],
      ]),
  );
  const facts: Fact[] = [
    ['Holds', `${countOf(layers.length, 'layer')}, of which those above the domain’s floor are used`],
    [
      'Tops',
      rangeText(
        layers.map(({ top }) => top),
        'm',
      ),
    ],
    [
      'vp',
      rangeText(
        rocks.map(({ vp }) => vp),
        'm/s',
      ),
    ],
    [
      'vs',
      rangeText(
        rocks.map(({ vs }) => vs),
        'm/s',
      ),
    ],
    [
      'Density',
      rangeText(
        rocks.map(({ rho }) => rho),
        'kg/m³',
      ),
    ],
    ['Qs', qs.length > 0 ? rangeText(qs, '') : 'Not given'],
  ];
  return { format, facts, notes, sketch: { curves, caption: `vs and vp down to ${figure(deepest / 1000)} km` } };
}

export function previewMesh(bytes: Uint8Array, { file }: FileChoice): Preview {
  const { numbers, bounds, volumes, curves } = meshIn(new Map([[file, bytes]]), file).data;
  const facts: Fact[] = [
    ['Holds', `${figure(numbers.length)} hexahedra of ${curves ? 27 : 8} nodes`],
    ...extentFacts(bounds[0], bounds[1], 'metres'),
    ['z, up', rangeText(bounds[2], 'm')],
    [
      'Groups',
      someOf(
        volumes.map((group) => String(groupLabel(group))),
        8,
      ) || 'None',
    ],
  ];
  return { format: 'Gmsh mesh', facts, notes: [] };
}
