import { BufferGeometry, Group, Points } from 'three';
import { channelsOf } from '../colour-maps.ts';
import type { Drawing } from '../drawing.ts';
import { memo } from '../memo.ts';
import fragmentShader from '../shaders/marker.frag.glsl?raw';
import vertexShader from '../shaders/marker.vert.glsl?raw';
import { markerDiameter, type Marker } from '../world.ts';
import { makeLines, ORDER, reshape, sceneMaterial, setColour, setOpacity, type Part, type Uniforms } from './part.ts';

/** With more markers than this, lines up to the surface would be a forest. */
const MOST_STEMS = 150;

/** All of a kind in one draw call, over the ground, with a line from each buried one up to the surface. */
function markersOf(shared: Uniforms, kind: 'sources' | 'stations'): Part {
  const own = { diameter: 1, isSource: kind === 'sources', fill: [0, 0, 0], rim: [0, 0, 0] };
  const points = new Points(new BufferGeometry(), sceneMaterial(vertexShader, fragmentShader, shared, own));
  const [stems, outlines] = [makeLines(shared, 'free'), makeLines(shared, 'free')];
  for (const object of [points, stems, outlines]) object.material.setValues({ transparent: true, depthTest: false });
  points.renderOrder = ORDER.markers;
  const group = new Group().add(points, stems, outlines);
  const trace = memo((ends: readonly number[]) => reshape(outlines, ends));

  const place = memo((markers: readonly Marker[]): void => {
    const isBuried = markers.map(({ depth }) => Number(depth > 0));
    reshape(
      points,
      markers.flatMap(({ at }) => at),
      { buried: [isBuried, 1] },
    );
    const buried = markers.filter(({ depth }) => depth > 0);
    reshape(
      stems,
      buried.length > MOST_STEMS ? [] : buried.flatMap(({ at, depth }) => [...at, at[0], at[1], at[2] + depth]),
    );
  });

  return {
    objects: [group],
    update(drawing: Drawing): void {
      const { picture, palette, pixelRatio } = drawing;
      const colour = kind === 'sources' ? palette.source : palette.receiver;
      group.visible = picture.settings.markers;
      place(picture.world[kind]);
      points.material.uniforms.diameter.value = markerDiameter(picture.world, kind) * pixelRatio;
      points.material.uniforms.fill.value = channelsOf(colour);
      points.material.uniforms.rim.value = channelsOf(palette.canvas);
      trace(picture.world.lines[kind]);
      for (const lines of [stems, outlines]) {
        setColour(lines, colour);
        setOpacity(lines, lines === stems ? 0.7 : 1, drawing);
      }
    },
  };
}

export function markers(shared: Uniforms): Part[] {
  return [markersOf(shared, 'stations'), markersOf(shared, 'sources')];
}
