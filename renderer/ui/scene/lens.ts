import { Matrix4, Vector3 } from 'three';
import { dot, type Vec3 } from '../../../core/model/vector.ts';
import { alongAxes, BOX_CORNERS, type Box } from './box.ts';
import { basisOf, type Orbit } from './orbit.ts';

/** In CSS pixels. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

export type Pixel = readonly [number, number];

/** From the target, in half diagonals of the box: far enough that the camera is never inside it. */
const DISTANCE = 5;
const [NEAR, FAR] = [2, 8];

/** The pixels kept clear around the model for the caption, the axes and the colour bar. */
function marginsOf({ width, height }: Size): Record<'left' | 'right' | 'top' | 'bottom', number> {
  const roomy = Math.min(width / 40, height / 25);
  return { left: 48 + roomy, right: 92 + roomy, top: 32 + roomy, bottom: 30 + roomy };
}

/** The camera for one orbit and canvas: it takes fractions of the box to clip space and to pixels. */
export class Lens {
  readonly size: Size;
  /** The drawn lengths of the box's edges. */
  readonly extent: Vec3;
  readonly toClip: Matrix4;
  /** The camera in fractions of the box, as homogeneous coordinates: at infinity without perspective. */
  readonly eye: readonly [number, number, number, number];
  /** At the target. */
  readonly unitsPerPixel: number;
  readonly metresPerPixel: number;
  readonly targetPixel: Pixel;
  readonly zoom: number;

  constructor(box: Box, exaggeration: number, orbit: Orbit, size: Size) {
    const metres = alongAxes((axis) => box.size[axis] * (axis === 2 ? exaggeration : 1));
    const radius = Math.hypot(...metres) / 2;
    const extent = alongAxes((axis) => metres[axis] / radius);
    const fit = fitted(extent, orbit, size);
    const scale = fit.unitsPerPixel / orbit.zoom;
    const [x, y] = fit.targetPixel;

    const { right, up, back } = basisOf(orbit);
    const eye = alongAxes((axis) => extent[axis] / 2 + orbit.target[axis] + DISTANCE * back[axis]);
    const toCamera = new Matrix4()
      .makeBasis(new Vector3(...right), new Vector3(...up), new Vector3(...back))
      .setPosition(...eye)
      .invert()
      .scale(new Vector3(...extent));
    const unit = orbit.perspective ? (scale * NEAR) / DISTANCE : scale;
    const frustum = [-x * unit, (size.width - x) * unit, y * unit, (y - size.height) * unit, NEAR, FAR] as const;
    const projection = orbit.perspective
      ? new Matrix4().makePerspective(...frustum)
      : new Matrix4().makeOrthographic(...frustum);

    this.size = size;
    this.extent = extent;
    this.toClip = projection.multiply(toCamera);
    this.eye = [...alongAxes((axis) => (orbit.perspective ? eye : back)[axis] / extent[axis]), +orbit.perspective];
    this.unitsPerPixel = scale;
    this.metresPerPixel = scale * radius;
    this.targetPixel = fit.targetPixel;
    this.zoom = orbit.zoom;
  }

  project(point: Vec3): Pixel {
    const { x, y } = new Vector3(...point).applyMatrix4(this.toClip);
    return [((1 + x) / 2) * this.size.width, ((1 - y) / 2) * this.size.height];
  }

  /** For each axis, 1 if the camera is on the high side of `point`, −1 on the low side, and 0 if level with it. */
  sideOf(point: Vec3): Vec3 {
    const offsets = alongAxes((axis) => this.eye[axis] - this.eye[3] * point[axis]);
    return alongAxes((axis) => (Math.abs(offsets[axis]) < 1e-9 ? 0 : Math.sign(offsets[axis])));
  }
}

function fitted(extent: Vec3, orbit: Orbit, size: Size): { unitsPerPixel: number; targetPixel: Pixel } {
  const { right, up, back } = basisOf(orbit.fitted);
  const corners = BOX_CORNERS.map((corner) => alongAxes((axis) => (corner[axis] - 0.5) * extent[axis]));
  const spanAlong = (direction: Vec3): { length: number; middle: number } => {
    const places = corners.map((p) => dot(p, direction) / (orbit.perspective ? 1 - dot(p, back) / DISTANCE : 1));
    const [low, high] = [Math.min(...places), Math.max(...places)];
    return { length: high - low, middle: (low + high) / 2 };
  };
  const [across, upward] = [spanAlong(right), spanAlong(up)];
  const margins = marginsOf(size);
  const width = Math.max(size.width - margins.left - margins.right, 40);
  const height = Math.max(size.height - margins.top - margins.bottom, 40);
  const unitsPerPixel = Math.max(across.length / width, upward.length / height);
  return {
    unitsPerPixel,
    targetPixel: [
      margins.left + width / 2 - across.middle / unitsPerPixel,
      margins.top + height / 2 + upward.middle / unitsPerPixel,
    ],
  };
}
