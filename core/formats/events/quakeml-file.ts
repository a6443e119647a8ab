import { refuseAt } from '../../model/input-error.ts';
import { scalarMoment, statedMoment } from '../../model/sources.ts';
import { type Instant, parseInstant } from '../../model/utc.ts';
import { figure, quote } from '../../model/wording.ts';
import { readXml, type XmlElement } from '../seismic/xml.ts';
import {
  type EventFile,
  type EventSource,
  type ListedEvent,
  refuseLacking,
  SPHERICAL_COMPONENTS,
  tensorOfSpherical,
} from './event.ts';

function withId(event: XmlElement, kind: string, id: string | undefined): XmlElement | undefined {
  return id ? event.all(kind).find((element) => element.text('@publicID') === id) : undefined;
}

/** The event's preferred element of a kind, and then the rest. */
function byPreference(event: XmlElement, kind: string): XmlElement[] {
  const preferred = withId(event, kind, event.text(`preferred${kind[0].toUpperCase()}${kind.slice(1)}ID`));
  return [...(preferred ? [preferred] : []), ...event.all(kind)];
}

function valuesOf(element: XmlElement | undefined, names: readonly string[]): number[] | undefined {
  const values = names.map((name) => element?.number(`${name}/value`));
  return values.every((value) => value !== undefined) ? values : undefined;
}

function timeOf(origin: XmlElement | undefined): Instant | undefined {
  const text = origin?.text('time/value');
  if (!text) return undefined;
  return (
    parseInstant(text) ?? refuseAt(undefined, `${quote(text)} is not a time.`, 'Write it as 2003-12-26T01:56:52Z.')
  );
}

/** A tensor if there is one; else a nodal plane, with the scalar moment or a magnitude. */
function strengthOf(event: XmlElement, mechanism: XmlElement, notes: Set<string>): EventSource['strength'] | undefined {
  const components = valuesOf(mechanism.first('momentTensor/tensor'), SPHERICAL_COMPONENTS);
  if (components?.some(Boolean)) return { tensor: tensorOfSpherical(components, 1) };
  const planes = [mechanism.text('nodalPlanes/@preferredPlane'), 1, 2].map((number) =>
    valuesOf(mechanism.first(`nodalPlanes/nodalPlane${number}`), ['strike', 'dip', 'rake']),
  );
  const [strike, dip, rake] = planes.find(Boolean) ?? [];
  if (!planes.some(Boolean)) return undefined;
  const moment = mechanism.number('momentTensor/scalarMoment/value');
  if (moment) return { mechanism: { strike, dip, rake, moment } };
  const magnitudes = byPreference(event, 'magnitude');
  const chosen = magnitudes.find((element) => /^mw/i.test(element.text('type') ?? '')) ?? magnitudes.at(0);
  const magnitude = chosen?.number('mag/value');
  if (magnitude === undefined) return undefined;
  const type = chosen?.text('type') ?? 'no stated type';
  if (!/^mw/i.test(type)) notes.add(`A magnitude of ${quote(type)} is taken for a moment magnitude.`);
  return { mechanism: { strike, dip, rake, magnitude } };
}

function sizeOf({ tensor, mechanism }: EventSource['strength']): string {
  const moment = tensor
    ? scalarMoment([tensor.xx, tensor.yy, tensor.zz, tensor.xy, tensor.xz, tensor.yz])
    : statedMoment(mechanism ?? {});
  return `${figure(moment ?? 0)} N·m`;
}

function readEvent(event: XmlElement, index: number, notes: Set<string>): ListedEvent {
  const title = event.all('description').find((element) => element.text('type') === 'earthquake name');
  const name =
    title?.text('text') ||
    /(?:^|[/=])([^/=]*\d[^/=]*)(?:\/\D*)?$/.exec((event.text('@publicID') ?? '').slice(-200))?.[1] ||
    `Event ${index + 1}`;
  const lacking = (lack: string): ListedEvent => ({ name, sources: [], lack });
  const mechanisms = byPreference(event, 'focalMechanism');
  const mechanism = mechanisms.find((element) => strengthOf(event, element, new Set()));
  const strength = mechanism && strengthOf(event, mechanism, notes);
  if (!mechanism || !strength) {
    return lacking(
      mechanisms.length ? 'has no tensor, nor a nodal plane with a size' : 'has no focal mechanism or moment tensor',
    );
  }
  const origins = byPreference(event, 'origin');
  const derived = withId(event, 'origin', mechanism.text('momentTensor/derivedOriginID'));
  const centroid = [derived, ...origins].find((origin) => valuesOf(origin, ['latitude', 'longitude', 'depth']));
  const [north, east, depth] = valuesOf(centroid, ['latitude', 'longitude', 'depth']) ?? [];
  if (!centroid)
    return lacking(`has a mechanism of ${sizeOf(strength)}, but no origin with a latitude, longitude and depth`);
  const hypocentre =
    withId(event, 'origin', mechanism.text('triggeringOriginID')) ??
    origins.find((origin) => origin.text('type') === 'hypocenter') ??
    origins[0];
  const time = timeOf(hypocentre) ?? timeOf(centroid);
  const delay = ((timeOf(centroid) ?? time ?? 0) - (time ?? 0)) / 1e6;
  const halfDuration = Math.max(mechanism.number('momentTensor/sourceTimeFunction/duration') ?? 0, 0) / 2;
  return { name, time, sources: [{ east, north, depth, delay, halfDuration, strength }] };
}

export function readQuakeMl(text: string): EventFile {
  const notes = new Set<string>();
  const events = readXml(text)
    .all('quakeml/eventParameters/event')
    .map((event, index) => readEvent(event, index, notes));
  if (events.length === 0) refuseAt(undefined, 'The file lists no event.', 'Check the search that made it.');
  const lacking = events.filter(({ lack }) => lack);
  if (lacking.length === events.length) refuseLacking(lacking);
  if (lacking.length > 0) notes.add(`${lacking.length} of the ${events.length} events lack a mechanism or a place.`);
  return { format: 'QuakeML', coordinates: 'degrees', fromSeaLevel: true, events, notes: [...notes] };
}
