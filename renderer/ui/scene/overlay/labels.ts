import type { Drawing } from '../drawing.ts';
import type { Pixel } from '../lens.ts';
import { markerDiameter } from '../world.ts';
import { shifted, type Pen } from './pen.ts';

/** With more than this many of a kind in sight, their names would hide the ground; zooming in brings them back. */
const MOST_LABELS = 40;
/** Where a name may go: 1 is below its marker, and −1 above. */
const SIDES = { sources: [1, -1], stations: [-1] };

export function drawSelection(pen: Pen, { picture, lens, palette }: Drawing): void {
  const { world, selectedStation } = picture;
  const station = selectedStation === undefined ? undefined : world.stations.at(selectedStation);
  if (!station) return;
  const at = lens.project(station.at);
  pen.context.beginPath();
  pen.context.arc(...at, 10, 0, 2 * Math.PI);
  for (const [strokeStyle, lineWidth] of [[palette.canvas, 4.5] as const, [palette.accent, 2.5] as const]) {
    Object.assign(pen.context, { strokeStyle, lineWidth });
    pen.context.stroke();
  }
  pen.text(station.name, shifted(at, [0, -14]), { colour: palette.accent, bold: true, size: 12.5, anchor: [0, 1] });
}

export function drawLabels(pen: Pen, { picture, lens, palette }: Drawing): void {
  const { world, settings } = picture;
  if (!settings.markers || !settings.labels) return;
  const inSight = ([x, y]: Pixel): boolean => x > 0 && y > 0 && x < lens.size.width && y < lens.size.height;
  const kinds = (['sources', 'stations'] as const).map((kind) => {
    const seen = world[kind].map(({ name, at }) => ({ name, at: lens.project(at) })).filter(({ at }) => inSight(at));
    return {
      radius: markerDiameter(world, kind) / 2,
      sides: SIDES[kind],
      named: seen.length > MOST_LABELS ? [] : seen,
    };
  });
  for (const { named } of kinds) {
    for (const { at } of named) pen.reserve({ left: at[0], top: at[1] - 3, width: 0, height: 6 });
  }
  for (const { radius, sides, named } of kinds) {
    for (const { name, at } of named) {
      sides.some((side) =>
        pen.textIfClear(name, shifted(at, [0, side], radius + 1), {
          colour: palette.text,
          size: 11,
          anchor: [0, -side],
        }),
      );
    }
  }
}
