import { textFile, type TraceFile } from '../formats/trace-text.ts';
import { MeshLocator } from '../mesh/locate.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { meshOf } from '../mesh/model-mesh.ts';
import { domainElements, elementCentre } from '../mesh/selection.ts';
import type { Model } from '../model/schema.ts';
import { evenlySpaced } from '../model/surface.ts';
import { planRun } from '../solver/plan.ts';
import type { Frame, FrameLayout, MapGrid, PackedField, VolumeGrid } from '../solver/views.ts';
import { listedNodes } from './listed-nodes.ts';
import { VtkFile } from './vtk.ts';

/** VTK's number for each kind of hexahedron, and our place for each of its nodes. */
const CELLS = {
  8: { type: 12, order: [0, 1, 3, 2, 4, 5, 7, 6] },
  27: {
    type: 29,
    order: [0, 2, 8, 6, 18, 20, 26, 24, 1, 5, 7, 3, 19, 23, 25, 21, 9, 11, 17, 15, 12, 14, 10, 16, 4, 22, 13],
  },
};
const HIDDEN_POINT = 2;
const MESH_FILE = 'mesh.vtu';

/** Without the sponge, and with each element's material at its middle. A Q of 0 stands for no loss. */
function meshFile(mesh: Mesh): Uint8Array {
  const [elements, file] = [domainElements(mesh), new VtkFile()];
  const { points, nodes, perElement } = listedNodes(mesh, elements);
  const { type, order } = CELLS[perElement];
  const materials = Array.from(elements, (element) => {
    const field = mesh.materials[mesh.materialOf[element]];
    return field.at?.(...elementCentre(mesh, element)) ?? field;
  });
  return file.bytes('UnstructuredGrid', '', [
    `<Piece NumberOfPoints="${points.length / 3}" NumberOfCells="${elements.length}">`,
    `<Points>${file.array(
      'points',
      points.map((value, n) => value + mesh.origin[n % 3]),
      3,
    )}</Points>`,
    '<Cells>',
    file.array(
      'connectivity',
      nodes.map((_, slot) => nodes[slot - (slot % perElement) + order[slot % perElement]]),
    ),
    file.array(
      'offsets',
      Int32Array.from(elements, (_, n) => perElement * (n + 1)),
    ),
    file.array('types', new Uint8Array(elements.length).fill(type)),
    '</Cells>',
    '<CellData Scalars="vs">',
    ...(['vp', 'vs', 'rho', 'qMu', 'qKappa'] as const).map((name) =>
      file.array(
        name,
        Float32Array.from(materials, (material) => material[name] ?? 0),
      ),
    ),
    file.array(
      'material',
      Int32Array.from(elements, (element) => mesh.materialOf[element]),
    ),
    '</CellData>',
    '</Piece>',
  ]);
}

function pointData(file: VtkFile, { scales, values }: PackedField, others: readonly string[] = []): string[] {
  const count = values.length / scales.length;
  const channels = (first: number, width: number): Float32Array =>
    new Float32Array(width * count).map(
      (_, n) => scales[first + (n % width)] * values[(first + (n % width)) * count + Math.floor(n / width)],
    );
  return [
    '<PointData Vectors="velocity">',
    file.array('velocity', channels(0, 3), 3),
    file.array('divergence', channels(3, 1)),
    file.array('curl', channels(4, 1)),
    ...others,
    '</PointData>',
  ];
}

function columnsOf({ x, y, size }: MapGrid | VolumeGrid): [number, number][] {
  return evenlySpaced(y, size[1]).flatMap((north) =>
    evenlySpaced(x, size[0]).map((east): [number, number] => [east, north]),
  );
}

const extentOf = ([columns, rows, levels = 1]: readonly number[]): string =>
  `0 ${columns - 1} 0 ${rows - 1} 0 ${levels - 1}`;

export function frameNames(index: number): { surface: string; volume: string } {
  const number = String(index).padStart(4, '0');
  return { surface: `frames/surface-${number}.vts`, volume: `frames/volume-${number}.vti` };
}

/** A model's mesh and materials, and then its frames one at a time, as a series that ParaView opens from one .pvd file. */
export class ParaViewSeries {
  readonly #mesh: Mesh;
  readonly #entries: string[] = [];
  #shape: { ground: Float64Array; air: Uint8Array } | undefined;

  constructor(model: Model) {
    this.#mesh = meshOf(model, planRun(model).grid);
  }

  /** The ground's surface, and the volume as an image whose points in the air are hidden. */
  frameFiles(layout: FrameLayout, { index, time, surface, volume }: Frame): TraceFile[] {
    const { ground, air } = (this.#shape ??= this.#shapeOf(layout));
    const [sheet, image] = [new VtkFile(), new VtkFile()];
    const [flat, box] = [extentOf(layout.surface.size), extentOf(layout.volume.size)];
    const ranges = [layout.volume.x, layout.volume.y, layout.volume.z];
    const spacing = ranges.map(([low, high], axis) => (high - low) / (layout.volume.size[axis] - 1));
    const names = this.listFrame(index, time);
    return [
      {
        name: names.surface,
        bytes: sheet.bytes('StructuredGrid', `WholeExtent="${flat}"`, [
          `<Piece Extent="${flat}">`,
          ...pointData(sheet, surface),
          `<Points>${sheet.array('points', ground, 3)}</Points>`,
          '</Piece>',
        ]),
      },
      {
        name: names.volume,
        bytes: image.bytes(
          'ImageData',
          `WholeExtent="${box}" Origin="${ranges.map(([low]) => low).join(' ')}" Spacing="${spacing.join(' ')}"`,
          [
            `<Piece Extent="${box}">`,
            ...pointData(image, volume, air.includes(HIDDEN_POINT) ? [image.array('vtkGhostType', air)] : []),
            '</Piece>',
          ],
        ),
      },
    ];
  }

  /** Takes a frame into the series, and gives the names of its files. */
  listFrame(index: number, time: number): ReturnType<typeof frameNames> {
    const names = frameNames(index);
    this.#list(time, { ...names, mesh: MESH_FILE });
    return names;
  }

  lastFiles(): TraceFile[] {
    if (this.#entries.length === 0) this.#list(0, { mesh: MESH_FILE });
    const series = [
      '<?xml version="1.0"?>',
      '<VTKFile type="Collection" version="1.0">',
      '<Collection>',
      ...this.#entries,
      '</Collection>',
      '</VTKFile>',
      '',
    ];
    return [{ name: MESH_FILE, bytes: meshFile(this.#mesh) }, textFile('run.pvd', series.join('\n'))];
  }

  #list(time: number, parts: Readonly<Record<string, string>>): void {
    this.#entries.push(
      ...Object.entries(parts).map(
        ([name, file], part) => `<DataSet timestep="${time}" part="${part}" name="${name}" file="${file}"/>`,
      ),
    );
  }

  /** The first level of points over the top stays, so that the cells reach it. */
  #shapeOf({ surface, volume }: FrameLayout): { ground: Float64Array; air: Uint8Array } {
    const locator = new MeshLocator(this.#mesh);
    const tops = columnsOf(volume).map(([x, y]) => locator.surfaceHeight(x, y) ?? -Infinity);
    const levels = evenlySpaced(volume.z, volume.size[2]);
    return {
      ground: Float64Array.from(
        columnsOf(surface).flatMap(([x, y]) => [x, y, locator.groundHeight(x, y) ?? volume.z[0]]),
      ),
      air: Uint8Array.from(
        levels.flatMap((_, level) => tops.map((top) => (levels[level - 1] >= top ? HIDDEN_POINT : 0))),
      ),
    };
  }
}
