import type { Problem } from '../../model/input-error.ts';
import type { Coordinates } from './coordinates.ts';
import type { DeckPoint } from './placement.ts';
import { columnsOf, linesOf, numberOf, problemAt, refuse, type TextFile } from './text.ts';

export interface DeckStation {
  readonly network: string;
  readonly name: string;
  readonly point: DeckPoint;
}

/** A code that comes again is numbered, as SPECFEM3D numbers it: A, A_02, A_03. */
export function readStations(
  source: TextFile,
  coordinates: Pick<Coordinates, 'toMetres'>,
): { stations: DeckStation[]; warnings: Problem[] } {
  const seen = new Map<string, number>();
  const warnings: Problem[] = [];
  const stations = Array.from(linesOf(source, /(?:^|\s)#/), (row): DeckStation => {
    const columns = columnsOf(row, ['name', 'network', 'latitude', 'longitude', 'elevation', 'burial']);
    const network = columns.network.text;
    const code = `${network}.${columns.name.text}`;
    const turn = (seen.get(code) ?? 0) + 1;
    seen.set(code, turn);
    const name = turn > 1 ? `${columns.name.text}_${String(turn).padStart(2, '0')}` : columns.name.text;
    if (turn > 1) warnings.push(problemAt(row, `${code} is listed again.`, `This one is recorded as ${name}.`));
    const [x, y] = coordinates.toMetres(columns.longitude, columns.latitude);
    // The elevation plays no part, but anything other than a number there means that the columns have slipped.
    numberOf(columns.elevation);
    const label = `Station ${network}.${name}`;
    return { network, name, point: { label, x, y, down: numberOf(columns.burial), across: row, vertical: row } };
  });
  if (!stations.length) refuse({ file: source.file }, 'It lists no station.', 'Add one, or restore the file.');
  return { stations, warnings };
}
