import { max, min } from 'd3-array';
import sponge from '../../../shaders/boundaries/sponge.wgsl?raw';
import undamped from '../../../shaders/boundaries/undamped.wgsl?raw';
import nodalPacked from '../../../shaders/coefficients/nodal-packed.wgsl?raw';
import nodalSingle from '../../../shaders/coefficients/nodal.wgsl?raw';
import uniform from '../../../shaders/coefficients/uniform.wgsl?raw';
import columnState from '../../../shaders/column-state.wgsl?raw';
import pairsHalf from '../../../shaders/contractions/pairs-half.wgsl?raw';
import pairsSingle from '../../../shaders/contractions/pairs-single.wgsl?raw';
import planes from '../../../shaders/contractions/planes.wgsl?raw';
import scaled from '../../../shaders/contractions/scaled.wgsl?raw';
import shuffles from '../../../shaders/contractions/shuffles.wgsl?raw';
import tensor from '../../../shaders/contractions/tensor.wgsl?raw';
import tiles from '../../../shaders/contractions/tiles.wgsl?raw';
import unscaled from '../../../shaders/contractions/unscaled.wgsl?raw';
import element from '../../../shaders/element.wgsl?raw';
import acoustic from '../../../shaders/media/acoustic.wgsl?raw';
import anisotropic from '../../../shaders/media/anisotropic.wgsl?raw';
import elastic from '../../../shaders/media/elastic.wgsl?raw';
import lossless from '../../../shaders/media/lossless.wgsl?raw';
import relaxation from '../../../shaders/media/relaxation.wgsl?raw';
import strain from '../../../shaders/media/strain.wgsl?raw';
import nodal from '../../../shaders/nodal.wgsl?raw';
import partialForces from '../../../shaders/partial-forces.wgsl?raw';
import patchPoints from '../../../shaders/patch-points.wgsl?raw';
import stateless from '../../../shaders/stateless.wgsl?raw';
import stepPatch from '../../../shaders/step-patch.wgsl?raw';
import statePacked from '../../../shaders/storage/state-packed.wgsl?raw';
import stateSingle from '../../../shaders/storage/state-single.wgsl?raw';
import type { WaveProblem } from '../executor.ts';
import type { Law } from '../laws.ts';
import { hasHalfOperands, type PrecisionPolicy } from '../precision.ts';
import { relaxationWeights } from '../relaxation.ts';
import { fieldFormat } from './gpu-field.ts';
import { basisPiece, fieldPiece, kernelOf, type Piece } from './kernel-sources.ts';
import type { KernelSource } from './kernel.ts';
import type { PatchGroup } from './part-layout.ts';
import { dataLayout, describeKind, pairsOf, type PatchKind, stateChunks } from './patch-kind.ts';
import { HEADER_WORDS, LONGEST_RUN } from './patch-tables.ts';
import type { PatchVariant } from './variant.ts';

const MEDIA: Readonly<Record<Law, readonly string[]>> = {
  acoustic: [acoustic],
  elastic: [strain, elastic],
  anisotropic: [strain, anisotropic],
};

/** The most of an element's record, and of a column's relaxed strains, that a thread asks for ahead, in words of 16 bytes. */
const MOST_HELD_WORDS = 12;
const MOST_CHUNKS_AHEAD = 25;

function statePiece(kind: PatchKind, size: number, policy: PrecisionPolicy): Piece {
  const { all, level, last } = stateChunks(kind, size, policy);
  if (all === 0) return { files: [stateless] };
  return {
    files: [columnState, policy.packedState ? statePacked : stateSingle],
    constants: {
      CHUNKS: all,
      LEVEL_CHUNKS: level,
      LAST_CHUNKS: last,
      // Packed, there is more arithmetic to wait behind, and the registers are better spent on a second workgroup.
      LEVELS_AHEAD: policy.packedState ? 1 : Math.min(size, Math.floor(MOST_CHUNKS_AHEAD / level)),
    },
  };
}

function physicsPiece({ mesh, dt }: WaveProblem, kind: PatchKind, policy: PrecisionPolicy): Piece {
  const { geometry, law, solids, damped } = kind;
  const { words } = dataLayout(kind, policy);
  return {
    files: [
      ...geometry.shaders,
      !kind.nodal ? uniform : policy.packedState ? nodalPacked : nodalSingle,
      ...MEDIA[law],
      solids > 0 ? relaxation : lossless,
      damped.length > 0 ? sponge : undamped,
    ],
    constants: {
      ...(solids > 0 && { RELAXATION: relaxationWeights(mesh.attenuation, dt) }),
      ...(damped.length > 0 && { DAMPED_AXES: damped }),
      SOLIDS: solids,
      DAMPERS: damped.length,
      PAIRS: pairsOf(kind),
      HELD_WORDS: words <= MOST_HELD_WORDS ? words : 0,
    },
  };
}

function contractionPiece({ contraction, policy, truncates, elements, threads }: PatchVariant): Piece {
  const isHalf = hasHalfOperands(policy);
  const files = {
    planes: [isHalf ? pairsHalf : pairsSingle, planes],
    shuffles: [shuffles],
    tensor: [tiles, tensor],
  }[contraction.kind];
  return {
    files: [nodal, isHalf ? scaled : unscaled, ...files],
    constants: {
      ...('lanes' in contraction && { LANES: contraction.lanes }),
      ...('tile' in contraction && { TILE: contraction.tile }),
      ...(isHalf && { TRUNCATES: Number(truncates) }),
      TF32: Number(policy.operands === 'tf32'),
      ELEMENTS: elements,
      THREADS: threads,
    },
  };
}

function steppingPiece({ patches }: PatchGroup, { threads, ahead }: PatchVariant): Piece {
  return {
    files: [partialForces, element, patchPoints, stepPatch],
    constants: {
      AHEAD: Number(ahead),
      // The rounds in which some thread has a point, and in which every one has an inner one.
      ROUNDS: Math.ceil((max(patches, ({ points }) => points) ?? 0) / threads),
      INNER_ROUNDS: Math.floor((min(patches, ({ innerPoints }) => innerPoints) ?? 0) / threads),
      RECEIVES: Number(patches.some(({ innerPoints, ownPoints }) => ownPoints > innerPoints)),
      HEADER_WORDS,
      LONGEST_RUN,
    },
  };
}

export function patchKernel(problem: WaveProblem, variant: PatchVariant, group: PatchGroup): KernelSource {
  const { kind } = group;
  return kernelOf(`patch: ${describeKind(kind)}`, [
    fieldPiece(fieldFormat({ fluid: kind.law === 'acoustic' }, variant.policy)),
    basisPiece(problem.basis),
    contractionPiece(variant),
    physicsPiece(problem, kind, variant.policy),
    statePiece(kind, problem.basis.size, variant.policy),
    steppingPiece(group, variant),
  ]);
}
