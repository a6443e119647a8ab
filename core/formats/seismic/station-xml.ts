import type { Quantity } from '../../model/schema.ts';
import { COMPONENTS, quantityName } from '../../model/traces.ts';
import { instantAt, instantText } from '../../model/utc.ts';
import { VERSION } from '../../version.ts';
import { type ExportedRun, isTurned, TURNED_COMPONENTS } from '../exported-run.ts';
import { type Channel, channelsAt } from './channels.ts';
import { type Code, fullCode } from './codes.ts';
import type { Sites, StationSite } from './sites.ts';
import { xmlText } from './xml.ts';

const UNITS: Readonly<Record<Quantity, string>> = {
  displacement: 'm',
  velocity: 'm/s',
  acceleration: 'm/s**2',
  pressure: 'Pa',
  strain: 'm/m',
  rotation: 'rad',
  strainRate: 'm/m/s',
};

/** Samples are in SI units already, so the response is 1. It is there for tools that insist on removing one. */
function flatResponse(quantity: Quantity): object {
  const gain = { Value: 1, Frequency: 1 };
  const units = { InputUnits: { Name: UNITS[quantity] }, OutputUnits: { Name: UNITS[quantity] } };
  const transfer = {
    PzTransferFunctionType: 'LAPLACE (RADIANS/SECOND)',
    NormalizationFactor: 1,
    NormalizationFrequency: 1,
  };
  return {
    InstrumentSensitivity: { ...gain, ...units },
    Stage: { '@number': 1, PolesZeros: { ...units, ...transfer }, StageGain: gain },
  };
}

function channelElement(run: ExportedRun, site: StationSite, channel: Channel, startDate: string): object {
  const { quantity, component, direction } = channel;
  const components = isTurned(run, quantity) ? TURNED_COMPONENTS : COMPONENTS[quantity];
  return {
    '@code': channel.code,
    '@locationCode': channel.location,
    '@startDate': startDate,
    Description: `Synthetic ${quantityName(quantity)} ${components[component]}`.trim(),
    Latitude: site.latitude,
    Longitude: site.longitude,
    Elevation: site.position[2],
    Depth: site.depth,
    ...(direction && { Azimuth: direction.azimuth, Dip: direction.dip }),
    Type: 'SYNTHESIZED',
    SampleRate: 1 / run.traces.interval,
    Response: flatResponse(quantity),
  };
}

/** FDSN StationXML 1.2 for the stations with these indices. A site's name is the station's code in the model. */
export function stationXml(run: ExportedRun, sites: Sites, codes: readonly Code[], indices: Iterable<number>): string {
  const startDate = instantText(instantAt(run.model, Math.floor(run.traces.start) - 1));
  const stationElement = (index: number): object => {
    const site = sites.stations[index];
    return {
      '@code': codes[index].name,
      '@startDate': startDate,
      Latitude: site.latitude,
      Longitude: site.longitude,
      Elevation: site.position[2] + site.depth,
      Site: { Name: fullCode(run.traces.stations[index]) },
      Channel: channelsAt(run, index, site).map((channel) => channelElement(run, site, channel, startDate)),
    };
  };
  return xmlText({
    FDSNStationXML: {
      '@xmlns': 'http://www.fdsn.org/xml/station/1',
      '@schemaVersion': '1.2',
      Source: 'Lobatto',
      Module: `Lobatto ${VERSION}`,
      Created: new Date().toISOString(),
      Network: Array.from(
        Map.groupBy(indices, (index) => codes[index].network),
        ([network, members]) => ({ '@code': network, Station: members.map(stationElement) }),
      ),
    },
  });
}
