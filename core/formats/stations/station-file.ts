import { refuseAt } from '../../model/input-error.ts';
import { coordinatesOf } from '../file-places.ts';
import { asText, remembering } from '../named-file.ts';
import { readStations } from '../specfem/stations.ts';
import { type Line, linesOf, numberOf } from '../specfem/text.ts';
import { isNumeric } from '../station-cells.ts';
import { readStationRows } from '../station-table.ts';
import { isFdsnText, readFdsnText } from './fdsn-text.ts';
import { type Inventory, isStationXml, readStationXml } from './inventory.ts';
import type { ListedStation, StationFile } from './listed-station.ts';

/** Two codes and four numbers, with no heading above them. */
export function isSpecfemStations(text: string): boolean {
  const first = linesOf({ file: '', text: text.slice(0, 20_000) }, /(?:^|\s)#/).next();
  const words = first.done ? [] : first.value.text.split(/[\s,]+/);
  return words.length >= 6 && !words.slice(0, 2).every(isNumeric) && words.slice(2, 6).every(isNumeric);
}

function readSpecfemStations(text: string): StationFile {
  const asWritten = { toMetres: (east: Line, north: Line): [number, number] => [numberOf(east), numberOf(north)] };
  const { stations: rows, warnings } = readStations({ file: '', text }, asWritten);
  const stations = rows.map(({ network, name, point }) => ({
    line: point.across.line,
    network,
    name,
    east: point.x,
    north: point.y,
    vertical: { depth: point.down },
  }));
  const notes = warnings.map(({ message, remedy }) => `${message} ${remedy}`);
  return { format: 'STATIONS', coordinates: coordinatesOf(stations), stations, notes };
}

/** A surveyed elevation is never quite that of the model's ground, so such stations are set on the ground. */
function readTable(text: string): StationFile {
  const { stations, notes, columns } = readStationRows(text);
  const isSurveyed = !!columns.z && !/^z\b/i.test(columns.z.heading ?? '');
  return {
    format: 'Table of stations',
    coordinates: columns.longitude ? 'degrees' : 'metres',
    stations: stations.map(({ line, network = 'XX', name, at: { x, y, z, depth = 0 } }, index): ListedStation => {
      const vertical = z === undefined || isSurveyed ? { depth } : { z };
      return { line, network, name: name ?? `R${index + 1}`, east: x, north: y, vertical };
    }),
    notes: [
      ...notes,
      ...(isSurveyed ? ['The stations are set on the ground; head the column z to hold them at its heights.'] : []),
    ],
  };
}

function readStationFile(text: string): StationFile | Inventory {
  const read = isStationXml(text)
    ? readStationXml
    : isFdsnText(text)
      ? readFdsnText
      : isSpecfemStations(text)
        ? readSpecfemStations
        : readTable;
  const file = read(text);
  if (file.stations.length === 0)
    refuseAt(undefined, 'The file lists no station.', 'Ask for the level of stations or below.');
  const nameless = file.stations.find(({ network, name }) => !network || !name);
  return nameless ? refuseAt(nameless.line, 'A station or its network has no code.', 'Give it one.') : file;
}

export const stationsIn = remembering(asText(readStationFile));
