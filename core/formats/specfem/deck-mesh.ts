import type { FieldPath, Place, Problem } from '../../model/input-error.ts';
import type { Model, ModelInput } from '../../model/schema.ts';
import type { Site } from './placement.ts';

/** A deck's mesh and materials, from the internal mesher or from files. */
export interface DeckMesh {
  readonly fields: Partial<Pick<ModelInput, 'domain' | 'terrain' | 'layers' | 'mesh'>>;
  /** The paths of the tomography files that its materials name. */
  readonly volumes: readonly string[];
  readonly warnings: readonly Problem[];
  /** The mesh itself, of a model made from `fields` whose every boundary is Stacey's. */
  siteOf(model: Model): Site;
  /** The line from which a field of the model came. */
  originOf(field: FieldPath): Place | undefined;
}

export function volumesOf(materials: readonly { volume?: string }[]): string[] {
  return [...new Set(materials.flatMap(({ volume }) => volume ?? []))];
}
