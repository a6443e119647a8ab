import type { MeshPart } from '../assembly.ts';
import type { FieldState } from '../executor.ts';
import type { PrecisionPolicy } from '../precision.ts';
import type { BufferPool } from './buffers.ts';
import { componentsOf } from './field-layout.ts';
import { leastExponent, packTriple, unpackTriple } from './triples.ts';

/** How a partition's wavefield is kept: as a file in shaders/storage says. */
export interface FieldFormat {
  readonly components: number;
  readonly packed: boolean;
  readonly leastExponent: number;
}

/** A fluid's two scalars make no triple, and take less room in 32 bits than a solid's field does in 16. */
export function fieldFormat(phase: { fluid: boolean }, policy: PrecisionPolicy): FieldFormat {
  return {
    components: componentsOf(phase),
    packed: policy.packedField && !phase.fluid,
    leastExponent: leastExponent(policy),
  };
}

/** The words of a point in `field` and in `field_rest`. */
function wordsOf({ components, packed }: FieldFormat): [number, number] {
  return components === 1 ? [2, 0] : packed ? [2, 1] : [4, 2];
}

/** The bytes of u and w at a point, of what must be read for u alone, and of a slot for a partial force. */
export function fieldBytes(format: FieldFormat): Record<'point' | 'displacement' | 'slot', number> {
  const [first, rest] = wordsOf(format);
  const point = 4 * (first + rest);
  return { point, displacement: format.packed ? point : 4 * first, slot: format.components === 1 ? 4 : 16 };
}

/** A partition's wavefield on the device. */
export class GpuField {
  readonly format: FieldFormat;
  /** By their names in the shaders. */
  readonly buffers: { readonly field: GPUBuffer; readonly field_rest: GPUBuffer };
  private readonly pool: BufferPool;
  private readonly pointCount: number;

  constructor(pool: BufferPool, part: MeshPart, policy: PrecisionPolicy) {
    this.pool = pool;
    this.format = fieldFormat(part, policy);
    this.pointCount = part.numbering.pointCount;
    const [field, rest] = wordsOf(this.format).map((words) => pool.kept(pool.zeros(4 * words * this.pointCount)));
    this.buffers = { field, field_rest: rest };
  }

  async read(unit: number): Promise<FieldState> {
    const { pool, buffers, format, pointCount } = this;
    const stored = await pool.submitAndRead(pool.device.createCommandEncoder(), Object.values(buffers));
    const [first, rest] = stored.map((bytes) => (format.packed ? new Uint32Array(bytes) : new Float32Array(bytes)));
    const [firstWords, restWords] = wordsOf(format);
    const [displacement, change] = [0, 1].map((which) => {
      const plain = new Float64Array(3 * pointCount);
      for (let point = 0; point < pointCount; point++) {
        const words = [
          ...first.subarray(firstWords * point, firstWords * (point + 1)),
          ...rest.subarray(restWords * point, restWords * (point + 1)),
        ];
        const values = format.packed
          ? unpackTriple(
              words.map((word) => (word >>> (16 * which)) & 0xffff),
              format.leastExponent,
            )
          : words.slice(which * format.components, (which + 1) * format.components);
        plain.set(
          values.map((value) => unit * value),
          3 * point,
        );
      }
      return plain;
    });
    return { displacement, change };
  }

  write({ displacement, change }: FieldState, unit: number): void {
    const { pool, buffers, format, pointCount } = this;
    const [firstWords, restWords] = wordsOf(format);
    const [first, rest] = [firstWords, restWords].map(
      (words) => new (format.packed ? Uint32Array : Float32Array)(words * pointCount),
    );
    for (let point = 0; point < pointCount; point++) {
      const [u, w] = [displacement, change].map((plain) => {
        const values = Array.from(plain.subarray(3 * point, 3 * point + format.components), (value) => value / unit);
        return format.packed ? packTriple(values, format.leastExponent) : values;
      });
      const words = format.packed ? u.map((low, c) => low | (w[c] << 16)) : [...u, ...w];
      first.set(words.slice(0, firstWords), firstWords * point);
      rest.set(words.slice(firstWords), restWords * point);
    }
    pool.write(buffers.field, first);
    pool.write(buffers.field_rest, rest);
  }
}
