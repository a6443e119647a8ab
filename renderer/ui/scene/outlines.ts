// Sources and receivers that are more than a point, as the two ends of each segment in model coordinates.
import { cross, pairs } from 'd3-array';
import { layFibre } from '../../../core/model/fibre.ts';
import { positionOf } from '../../../core/model/ground.ts';
import type { Model, Source } from '../../../core/model/schema.ts';
import { faultPlane } from '../../../core/model/source-places.ts';
import { listedSubfaults, faultAxes } from '../../../core/model/sources.ts';
import { between, evenlySpaced } from '../../../core/model/surface.ts';
import { add, type Vec3 } from '../../../core/model/vector.ts';

const FAULT_LINES = evenlySpaced([0, 1], 7);
const MOST_SUBFAULTS = 4000;
const CABLE_POINTS = 200;

function faultLines(model: Model, { fault, at }: Source): Vec3[] {
  if (!fault || !at) return [];
  const pointAt = faultPlane(model, fault, at);
  return FAULT_LINES.flatMap((share) => [pointAt(share, 0), pointAt(share, 1), pointAt(0, share), pointAt(1, share)]);
}

/** A small cross in the plane of each. */
function subfaultLines(model: Model, source: Source): Vec3[] {
  const list = listedSubfaults(source);
  const stride = Math.ceil(list.length / MOST_SUBFAULTS);
  const usual = (model.domain.x[1] - model.domain.x[0]) / 200;
  return list
    .filter((_, index) => index % stride === 0)
    .flatMap((subfault) => {
      const { alongStrike, upDip } = faultAxes(subfault);
      const [centre, half] = [positionOf(model, subfault.at), subfault.area ? Math.sqrt(subfault.area) / 2 : usual];
      return cross([alongStrike, upDip], [-half, half], ([x, y, z], by) => add(centre, [by * x, by * y, by * z]));
    });
}

/** Arrows that rise from the floor. */
function planeWaveLines({ domain }: Model, { planeWave }: Source): Vec3[] {
  const [floor, length, shares] = [-domain.depth, domain.depth / 5, [0.1, 0.5, 0.9]];
  return cross(planeWave ? shares : [], shares).flatMap(([east, north]): Vec3[] => {
    const [x, y] = [between(...domain.x, east), between(...domain.y, north)];
    const tip: Vec3 = [x, y, floor + length];
    const barb = (side: number): Vec3 => [x + (side * length) / 6, y, floor + 0.7 * length];
    return [[x, y, floor], tip, tip, barb(-1), tip, barb(1)];
  });
}

export function sourceLines(model: Model): Vec3[] {
  return model.sources.flatMap((source) =>
    [faultLines, subfaultLines, planeWaveLines].flatMap((lines) => lines(model, source)),
  );
}

export function cableLines(model: Model): Vec3[] {
  return model.receivers.flatMap(({ fibre }) => {
    if (!fibre) return [];
    const { length, corners, pointAt } = layFibre(model, fibre);
    const distances = [...evenlySpaced([0, length], CABLE_POINTS), ...corners].sort((a, b) => a - b);
    return pairs(distances.map((distance) => positionOf(model, pointAt(distance)))).flat();
  });
}
