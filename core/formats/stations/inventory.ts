import { refuseAt } from '../../model/input-error.ts';
import { type Response, readResponse } from '../recordings/response.ts';
import { readXml, type XmlElement } from '../seismic/xml.ts';
import { epochOf } from './fdsn-text.ts';
import type { Epoch, ListedStation, StationFile } from './listed-station.ts';

/** One epoch of a channel. */
export interface Sensor extends Epoch {
  /** NETWORK.STATION.LOCATION.CHANNEL */
  readonly id: string;
  /** Degrees from north, and down from the horizontal. */
  readonly azimuth?: number;
  readonly dip?: number;
  readonly response?: Response;
}

export interface Inventory extends StationFile {
  readonly sensors: readonly Sensor[];
}

export function isStationXml(text: string): boolean {
  return /<(?:\w+:)?FDSNStationXML\b/.test(text.slice(0, 20_000));
}

const epochIn = (element: XmlElement): Epoch => epochOf(element.text('@startDate'), element.text('@endDate'));

export function readStationXml(text: string): Inventory {
  const stations: ListedStation[] = [];
  const sensors: Sensor[] = [];
  for (const networkElement of readXml(text).all('FDSNStationXML/Network')) {
    const network = networkElement.text('@code') ?? '';
    for (const station of networkElement.all('Station')) {
      const [name, channels] = [station.text('@code') ?? '', station.all('Channel')];
      for (const site of channels.length > 0 ? channels : [station]) {
        const [north, east] = ['Latitude', 'Longitude'].map(
          (key) =>
            site.number(key) ??
            station.number(key) ??
            refuseAt(undefined, `${network}.${name} has no ${key}.`, 'Add it.'),
        );
        stations.push({ network, name, east, north, vertical: { depth: site.number('Depth') ?? 0 }, ...epochIn(site) });
      }
      for (const channel of channels) {
        sensors.push({
          id: [network, name, (channel.text('@locationCode') ?? '').replace('--', ''), channel.text('@code')].join('.'),
          azimuth: channel.number('Azimuth'),
          dip: channel.number('Dip'),
          response: readResponse(channel.first('Response')),
          ...epochIn(channel),
        });
      }
    }
  }
  return { format: 'StationXML', coordinates: 'degrees', stations, sensors, notes: [] };
}
