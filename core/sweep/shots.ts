import { unpackLists } from '../formats/list-files.ts';
import { withMeshFile } from '../formats/mesh-file.ts';
import { type Fields, fieldsOf, itemsOf } from '../formats/raw-model.ts';
import { indexInModel } from '../model/file-findings.ts';
import { InputError } from '../model/input-error.ts';
import { positionsOf } from '../model/receivers.ts';
import type { Model, ModelFiles, Position, Receiver } from '../model/schema.ts';
import type { SweepEntry } from '../model/schema/sweep.ts';
import { quote } from '../model/wording.ts';

type Place = Pick<Position, 'x' | 'y'>;
type Shots = NonNullable<SweepEntry['shots']>;

/** Where the first source is for each shot of a line or a grid. */
export function shotPlaces(model: Model, shots: Exclude<Shots, 'each'>): Position[] {
  const { line, grid } = shots;
  const hasDepth = (line?.from.depth ?? line?.from.z) !== undefined;
  const places = positionsOf(model, { line, grid: grid && { ...grid, depth: 0 } });
  return hasDepth ? places : places.map(({ x, y }) => ({ x, y }));
}

/** Moves what is at `from` to `to`, and everything else with it. */
function mover(from: Place, to: Place): <Moved extends Place>(place: Moved) => Moved {
  return (place) => ({ ...place, x: place.x - from.x + to.x, y: place.y - from.y + to.y });
}

function moveReceiver(receiver: Receiver, move: ReturnType<typeof mover>): Receiver {
  const { at, line, grid, borehole, fibre } = receiver;
  const corners = grid && [0, 1].map((end) => move({ x: grid.x[end], y: grid.y[end] }));
  return {
    ...receiver,
    ...(at && { at: move(at) }),
    ...(line && { line: { ...line, from: move(line.from), to: move(line.to) } }),
    ...(corners && { grid: { ...grid, x: [corners[0].x, corners[1].x], y: [corners[0].y, corners[1].y] } }),
    ...(borehole && { borehole: move(borehole) }),
    ...(fibre && { fibre: { ...fibre, path: fibre.path.map(move) } }),
  };
}

/** The data of a model with only one of its shots. `model` is what `data` gives. */
export function withShot(data: Fields, model: Model, files: ModelFiles, entry: number, shot: number): Fields {
  const { shots = 'each', moving = [] } = model.sweep?.[entry] ?? {};
  // One item of the text may stand for a file of many sources, which also sets the clock.
  const { sources, originTime, time } = fieldsOf(unpackLists(withMeshFile(data, files), files, ['sources']).data);
  const [first = { x: 0, y: 0 }, written] = [model.sources[0].at, itemsOf(sources)];
  const place = shots === 'each' ? (model.sources[shot].at ?? first) : shotPlaces(model, shots)[shot];
  const move = mover(first, place);
  const placed = (source: unknown, index: number): Fields => ({
    ...fieldsOf(source),
    at: 'depth' in place || 'z' in place ? place : move(model.sources[index].at ?? first),
  });
  const receivers = itemsOf(data.receivers).map((receiver, index) =>
    moving.includes(String(fieldsOf(receiver).name))
      ? moveReceiver(model.receivers[indexInModel(model.data, 'receivers', index)], move)
      : receiver,
  );
  const filed = moving.find((name) => !receivers.some((receiver) => fieldsOf(receiver).name === name));
  if (filed !== undefined) {
    const message = `${quote(filed)} is a station from a file, which cannot move.`;
    throw new InputError({ field: ['receivers'], message, remedy: 'List it in the model.' });
  }
  return { ...data, originTime, time, receivers, sources: shots === 'each' ? [written[shot]] : written.map(placed) };
}
