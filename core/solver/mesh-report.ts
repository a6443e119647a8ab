import { createBasis } from '../mesh/basis.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { meshQuality, nameElement, type MeshQuality, type RatedElement } from '../mesh/quality.ts';
import { describePosition, figure } from '../model/wording.ts';
import { StabilityAnalysis } from './stability.ts';

/** Plain data: it may be cloned to another thread or printed as JSON. */
export interface MeshReport extends MeshQuality {
  /** The element that limits the step. Its value is a step in seconds that is sure to be stable. */
  readonly step: RatedElement;
}

export function reportMesh(mesh: Mesh, degree: number, frequency: number): MeshReport {
  const { dt, element } = new StabilityAnalysis(mesh, createBasis(degree)).safeLimit();
  return { ...meshQuality(mesh, degree, frequency), step: { ...nameElement(mesh, element), value: dt } };
}

/** A label and a sentence for each part of the report. */
export function describeReport(report: MeshReport): [label: string, text: string][] {
  const where = ({ number, centre }: RatedElement): string => `element ${number} at ${describePosition(centre)}`;
  const measures = [
    ['Scaled Jacobian', report.scaledJacobian],
    ['Aspect ratio', report.aspect],
    ['Points per wavelength', report.pointsPerWavelength],
  ] as const;
  return [
    ...measures.map(([label, { median, worst }]): [string, string] => [
      label,
      figure(worst[0].value) === figure(median)
        ? `${figure(median)} at worst, as in most elements`
        : `${figure(worst[0].value)} at worst, in ${where(worst[0])}; median ${figure(median)}`,
    ]),
    ['Stable step', `${figure(report.step.value)} s, set by ${where(report.step)}`],
  ];
}
