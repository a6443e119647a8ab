import type { ListedMesh } from '../mesh/imported-geometry.ts';
import type { MeshGroup } from '../model/imported-mesh.ts';
import { InputError } from '../model/input-error.ts';
import { GmshStream } from './gmsh-stream.ts';

/** For each node in Gmsh's order, its place in ours. */
const HEXAHEDRA: Readonly<Record<number, readonly number[]>> = {
  5: [0, 1, 3, 2, 4, 5, 7, 6],
  12: [0, 2, 8, 6, 18, 20, 26, 24, 1, 3, 9, 5, 11, 7, 17, 15, 19, 21, 23, 25, 4, 10, 12, 14, 16, 22, 13],
};

/** The nodes of the types that carry no volume: points, lines, triangles and quadrangles, up to order 4. */
const NODE_COUNTS: Readonly<Record<number, number>> = {
  ...{ 15: 1, 1: 2, 8: 3, 26: 4, 27: 5 },
  ...{ 2: 3, 9: 6, 21: 10, 23: 15 },
  ...{ 3: 4, 16: 8, 10: 9, 36: 16, 37: 25 },
};
const QUADRANGLES = [3, 16, 10];

const ONLY_HEXAHEDRA = 'Mesh every volume with hexahedra: extrude recombined surfaces, or use transfinite volumes.';
const UNSUPPORTED: readonly { types: readonly number[]; name: string; remedy: string }[] = [
  { types: [4, 11, 29, 30], name: 'a tetrahedron', remedy: ONLY_HEXAHEDRA },
  { types: [6, 13, 18, 90], name: 'a prism', remedy: ONLY_HEXAHEDRA },
  { types: [7, 14, 19, 118], name: 'a pyramid', remedy: ONLY_HEXAHEDRA },
  { types: [17], name: 'a hexahedron of 20 nodes', remedy: 'Set Mesh.SecondOrderIncomplete = 0 for 27 nodes.' },
  { types: [92, 93], name: 'a hexahedron of more than 27 nodes', remedy: 'Set Mesh.ElementOrder to 1 or 2.' },
];

class GmshReader {
  readonly #stream: GmshStream;
  /** By dimension and tag. */
  readonly #names = new Map<string, string>();
  readonly #physicalTags = new Map<string, number[]>();
  readonly #nodeIndex = new Map<number, number>();
  readonly #coordinates: number[] = [];
  readonly #nodes: number[] = [];
  readonly #numbers: number[] = [];
  readonly #volumes = new Map<number, number[]>();
  readonly #surfaces = new Map<number, number[]>();

  constructor(bytes: Uint8Array) {
    this.#stream = new GmshStream(bytes);
  }

  read(): ListedMesh {
    const stream = this.#stream;
    const sections = new Map<string, () => void>([
      ['PhysicalNames', () => this.#readNames()],
      ['Entities', () => this.#readEntities()],
      [
        'PartitionedEntities',
        () => stream.text.fail('A partitioned mesh is not supported.', 'Unpartition it in Gmsh.'),
      ],
      ['Nodes', () => (stream.version === 2 ? this.#readNodeRows() : this.#readNodeBlocks())],
      ['Elements', () => (stream.version === 2 ? this.#readElementRows() : this.#readElementBlocks())],
    ]);
    for (let name = stream.nextSection(); name !== undefined; name = stream.nextSection()) {
      sections.get(name)?.();
      if (sections.has(name)) stream.endSection(name);
      else stream.skipSection(name);
    }
    if (this.#numbers.length === 0) {
      const remedy = 'Mesh it in 3-D, and put every volume in a physical group. If the file is cut off, restore it.';
      throw new InputError({ message: 'The file holds no hexahedra.', remedy });
    }
    return {
      coordinates: Float64Array.from(this.#coordinates),
      nodeNumbers: [...this.#nodeIndex.keys()],
      nodes: Uint32Array.from(this.#nodes),
      numbers: Uint32Array.from(this.#numbers),
      volumes: this.#groups(3, this.#volumes),
      surfaces: this.#groups(2, this.#surfaces),
    };
  }

  #groups(dimension: number, lists: ReadonlyMap<number, number[]>): MeshGroup[] {
    return [...lists]
      .sort(([a], [b]) => a - b)
      .map(([id, members]) => ({
        id,
        name: this.#names.get(`${dimension} ${id}`),
        members: Uint32Array.from(members),
      }));
  }

  #readNames(): void {
    const { text } = this.#stream;
    for (let left = text.count(); left > 0; left--) {
      this.#names.set(`${text.integer()} ${text.integer()}`, text.line().replace(/^"(.*)"$/, '$1'));
    }
  }

  #readEntities(): void {
    const stream = this.#stream;
    const tags = (): number[] => Array.from({ length: stream.count() }, () => stream.int());
    [0, 1, 2, 3]
      .map(() => stream.count())
      .forEach((count, dimension) => {
        for (let left = count; left > 0; left--) {
          const key = `${dimension} ${stream.int()}`;
          for (let bound = 0; bound < (dimension ? 6 : 3); bound++) stream.double();
          this.#physicalTags.set(key, tags().map(Math.abs));
          if (dimension > 0) tags();
        }
      });
  }

  #addNode(tag: number): void {
    if (this.#nodeIndex.has(tag)) this.#stream.text.fail(`Node ${tag} is listed twice.`, 'Renumber the nodes.');
    this.#nodeIndex.set(tag, this.#nodeIndex.size);
  }

  #readCoordinates(): void {
    this.#coordinates.push(this.#stream.double(), this.#stream.double(), this.#stream.double());
  }

  #readNodeRows(): void {
    for (let left = this.#stream.countLine(); left > 0; left--) {
      this.#addNode(this.#stream.size());
      this.#readCoordinates();
    }
  }

  /** The header also gives the number of items and their least and greatest tags, which the blocks repeat. */
  #blockCount(): number {
    const blocks = this.#stream.count();
    for (let skipped = 0; skipped < 3; skipped++) this.#stream.size();
    return blocks;
  }

  #readNodeBlocks(): void {
    const stream = this.#stream;
    for (let blocks = this.#blockCount(); blocks > 0; blocks--) {
      const [dimension, , parametric, count] = [stream.int(), stream.int(), stream.int(), stream.count()];
      for (let node = 0; node < count; node++) this.#addNode(stream.size());
      for (let node = 0; node < count; node++) {
        this.#readCoordinates();
        for (let skipped = 0; parametric && skipped < dimension; skipped++) stream.double();
      }
    }
  }

  /** In binary, a run of elements shares its type and its number of tags. */
  #readElementRows(): void {
    const stream = this.#stream;
    let run = { type: 0, left: 0, tags: 0 };
    for (let left = stream.countLine(); left > 0; left--, run.left--) {
      if (stream.binary && run.left <= 0) run = { type: stream.int(), left: stream.count(), tags: stream.count() };
      const number = stream.int();
      if (!stream.binary) run = { type: stream.int(), left: 1, tags: stream.count() };
      const [physical] = Array.from({ length: run.tags }, () => stream.int());
      this.#readElement(number, run.type, physical ? [physical] : []);
    }
  }

  #readElementBlocks(): void {
    const stream = this.#stream;
    for (let blocks = this.#blockCount(); blocks > 0; blocks--) {
      const groups = this.#physicalTags.get(`${stream.int()} ${stream.int()}`) ?? [];
      const type = stream.int();
      for (let left = stream.count(); left > 0; left--) this.#readElement(stream.size(), type, groups);
    }
  }

  #readElement(number: number, type: number, groups: readonly number[]): void {
    const { text } = this.#stream;
    const count = HEXAHEDRA[type]?.length ?? NODE_COUNTS[type];
    if (!count) {
      const { name = `of Gmsh's type ${type}`, remedy = ONLY_HEXAHEDRA } =
        UNSUPPORTED.find(({ types }) => types.includes(type)) ?? {};
      text.fail(`Element ${number} is ${name}; only hexahedra of 8 or 27 nodes can be run.`, remedy);
    }
    const nodes = new Array<number>(count);
    for (let node = 0; node < count; node++) {
      const tag = this.#stream.size();
      nodes[HEXAHEDRA[type]?.[node] ?? node] =
        this.#nodeIndex.get(tag) ??
        text.fail(`Element ${number} has node ${tag}, which is not listed.`, 'Restore the file.');
    }
    if (type in HEXAHEDRA) enlist(this.#volumes, groups, [this.#addHexahedron(number, nodes)]);
    else if (QUADRANGLES.includes(type)) enlist(this.#surfaces, groups, nodes.slice(0, 4));
  }

  /** Version 2 repeats an element for each further group that it is in. */
  #addHexahedron(number: number, nodes: readonly number[]): number {
    const [all, count] = [this.#nodes, this.#numbers.length];
    if (all.length !== count * nodes.length) {
      this.#stream.text.fail(
        `Element ${number} has ${nodes.length} nodes, unlike those before it.`,
        'Give the whole mesh one order.',
      );
    }
    if (nodes.every((node, at) => node === all[all.length - nodes.length + at])) return count - 1;
    all.push(...nodes);
    return this.#numbers.push(number) - 1;
  }
}

function enlist(lists: Map<number, number[]>, groups: readonly number[], members: readonly number[]): void {
  for (const group of groups) {
    if (!lists.has(group)) lists.set(group, []);
    lists.get(group)?.push(...members);
  }
}

/** Reads Gmsh's formats 2.2 and 4.1, as text or in binary. */
export function readGmsh(bytes: Uint8Array): ListedMesh {
  return new GmshReader(bytes).read();
}
