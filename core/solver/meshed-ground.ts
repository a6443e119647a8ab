import { type Basis, createBasis } from '../mesh/basis.ts';
import { MeshLocator } from '../mesh/locate.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { meshOf } from '../mesh/model-mesh.ts';
import type { Model } from '../model/schema.ts';
import type { Plan } from './plan.ts';
import { StabilityAnalysis, type Stiffnesses } from './stability.ts';
import { type StableStep, stableStep } from './time-step.ts';
import { planViews, type RunTiming } from './view-plan.ts';

type Views = ReturnType<typeof planViews>;

/** A model's mesh, with what is slow to find in it and the same for any sources and receivers. */
export class MeshedGround {
  readonly mesh: Mesh;
  readonly basis: Basis;
  readonly locator: MeshLocator;
  /** Given by those who sample the mesh's media, where this process is not to. */
  stiffnesses?: Stiffnesses;
  readonly #givenStep: number | undefined;
  #step?: StableStep;
  #views?: { readonly key: string; readonly views: Views };

  constructor(model: Model, plan: Plan) {
    this.mesh = meshOf(model, plan.grid);
    this.basis = createBasis(plan.degree);
    this.locator = new MeshLocator(this.mesh);
    this.#givenStep = model.time?.step;
  }

  get step(): StableStep {
    return (this.#step ??= stableStep(new StabilityAnalysis(this.mesh, this.basis, this.stiffnesses), this.#givenStep));
  }

  /** The same question gets the same objects, by which an executor knows that its own still serve. */
  views(timing: RunTiming, budgetBytes: number): Views {
    const key = JSON.stringify([timing, budgetBytes]);
    if (this.#views?.key !== key) this.#views = { key, views: planViews(this.mesh, this.locator, timing, budgetBytes) };
    return this.#views.views;
  }
}
