import { momentMagnitude, scalarMoment, sourceStrength } from '../../model/sources.ts';
import { instantText } from '../../model/utc.ts';
import { countOf, figure, someOf } from '../../model/wording.ts';
import { chooseEvents } from '../events/event.ts';
import { sourcesIn } from '../events/source-file.ts';
import type { Rupture } from '../events/srf.ts';
import { recordingsIn } from '../recordings/recording-file.ts';
import { endOf, type Segment } from '../recordings/segment.ts';
import { codeOf, stationsAt } from '../stations/listed-station.ts';
import { stationsIn } from '../stations/station-file.ts';
import type { FileChoice } from './file-use.ts';
import { extremes, type Fact, mapOfPoints, type Point, type Preview, rangeText } from './preview-parts.ts';

const MOST_NAMED = 8;

function momentText(moment: number): string {
  return `${figure(moment)} N·m, Mw ${momentMagnitude(moment).toFixed(2)}`;
}

function previewRupture({ format, subfaults, segments, notes }: Rupture): Preview {
  const points = subfaults.map(({ at }) => ({ east: at.longitude ?? at.x, north: at.latitude ?? at.y }));
  const { extent, sketch } = mapOfPoints(points, subfaults[0].at.latitude === undefined ? 'metres' : 'degrees');
  const moment = subfaults.reduce(
    (sum, { moment: own, slip = NaN, area = NaN, rigidity = NaN }) => sum + (own ?? Math.abs(slip) * area * rigidity),
    0,
  );
  const facts: Fact[] = [
    ['Holds', `${countOf(subfaults.length, 'subfault')} in ${countOf(segments, 'segment')}`],
    ...extent,
    [
      subfaults[0].at.z === undefined ? 'Depth' : 'z',
      rangeText(
        subfaults.map(({ at }) => at.z ?? at.depth ?? 0),
        'm',
      ),
    ],
    [
      'Onsets',
      rangeText(
        subfaults.map(({ onset = 0 }) => onset),
        's',
      ),
    ],
    ['Moment', moment > 0 ? momentText(moment) : 'From the slip and the rigidity of the ground'],
  ];
  return { format, facts, notes, sketch };
}

export function previewSources(bytes: Uint8Array, { file, event }: FileChoice): Preview {
  const content = sourcesIn(bytes, file, []);
  if ('subfaults' in content) return previewRupture(content);
  const [events, chosen] = [chooseEvents(content, 'all'), chooseEvents(content, event ?? 'all')];
  const sources = chosen.flatMap((one) => one.sources);
  const strengths = sources.flatMap(({ strength }) => sourceStrength(strength) ?? []);
  const moments = chosen.map((one) =>
    one.sources.reduce((sum, { strength }) => {
      const given = sourceStrength(strength);
      return sum + (given && 'tensor' in given ? scalarMoment(given.tensor) : 0);
    }, 0),
  );
  const forces = strengths.flatMap((strength) => ('force' in strength ? Math.hypot(...strength.force) : []));
  const times = chosen.flatMap(({ time }) => (time === undefined ? [] : instantText(time)));
  const { extent, sketch } = mapOfPoints(sources, content.coordinates);
  const facts: Fact[] = [
    [
      'Holds',
      `${countOf(sources.length, 'source')}: ${someOf(
        chosen.map(({ name }) => name),
        MOST_NAMED,
      )}`,
    ],
    ['Origin time', times.length > 0 ? someOf(times, 2) : 'Not given'],
    ...extent,
    [
      'Depth',
      rangeText(
        sources.map(({ depth }) => depth),
        'm',
      ),
    ],
    forces.length > 0
      ? ['Force', rangeText(forces, 'N')]
      : ['Moment', [...new Set(extremes(moments).map(momentText))].join(' to ')],
    [
      'Half duration',
      rangeText(
        sources.map(({ halfDuration }) => halfDuration),
        's',
      ),
    ],
  ];
  return {
    format: content.format,
    facts,
    notes: content.notes,
    sketch,
    ...(events.length > 1 && { events: events.map(({ name }) => name) }),
  };
}

export function previewReceivers(bytes: Uint8Array, { file }: FileChoice): Preview {
  const content = stationsIn(bytes, file, []);
  const { stations } = stationsAt(content, undefined);
  const { extent, sketch } = mapOfPoints(stations, content.coordinates);
  const levels = stations.map(({ vertical }) => ('z' in vertical ? vertical.z : vertical.depth));
  const facts: Fact[] = [
    ['Holds', `${countOf(stations.length, 'station')}: ${someOf(stations.map(codeOf), MOST_NAMED)}`],
    ...extent,
    ['z' in stations[0].vertical ? 'z' : 'Depth', rangeText(levels, 'm')],
  ];
  return { format: content.format, facts, notes: content.notes, sketch };
}

const SKETCHED_COLUMNS = 300;

function envelopeOf(segment: Segment, first: number): Point[] {
  const { start, interval, values } = segment;
  const stride = Math.ceil(values.length / SKETCHED_COLUMNS);
  return Array.from({ length: Math.ceil(values.length / stride) }, (_, n) => n * stride).flatMap((from) =>
    extremes(values.subarray(from, from + stride)).map((value): Point => [
      (start - first) / 1e6 + from * interval,
      value,
    ]),
  );
}

export function previewRecordings(bytes: Uint8Array, { file }: FileChoice): Preview {
  const { format, segments, sensors } = recordingsIn(bytes, file, []);
  if (segments.length === 0) {
    const known = sensors.filter(({ response }) => response).length;
    const facts: Fact[] = [
      [
        'Holds',
        `${countOf(sensors.length, 'channel epoch')}: ${someOf([...new Set(sensors.map(({ id }) => id))], MOST_NAMED)}`,
      ],
      ['Responses', figure(known)],
    ];
    return {
      format,
      facts,
      notes: known < sensors.length ? ['Channels with no response that can be used stay in counts.'] : [],
    };
  }
  const channels = Map.groupBy(segments, ({ codes }) => codes.join('.'));
  const [first, last] = extremes(segments.flatMap((segment) => [segment.start, endOf(segment)]));
  const [[shown, pieces]] = channels;
  const facts: Fact[] = [
    ['Holds', `${countOf(channels.size, 'channel')}: ${someOf([...channels.keys()], MOST_NAMED)}`],
    ['From', instantText(first)],
    ['To', instantText(Math.round(last))],
    [
      'Sample rate',
      rangeText(
        segments.map(({ interval }) => 1 / interval),
        'Hz',
      ),
    ],
    [
      'Samples',
      `${figure(segments.reduce((sum, { values }) => sum + values.length, 0))}, with ${countOf(segments.length - channels.size, 'gap')}`,
    ],
    [
      'Unit',
      segments[0].response ? `Ground ${segments[0].response.quantity}` : 'Counts, unless StationXML gives the response',
    ],
  ];
  return {
    format,
    facts,
    notes: [],
    sketch: { caption: shown, curves: pieces.slice(0, SKETCHED_COLUMNS).map((piece) => envelopeOf(piece, first)) },
  };
}
