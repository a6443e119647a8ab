import { momentMagnitude, scalarMoment, sourceStrength, type Tensor, tensorOfMechanism } from '../../model/sources.ts';
import { instantAt, instantText } from '../../model/utc.ts';
import type { ExportedRun } from '../exported-run.ts';
import type { Site, Sites } from './sites.ts';
import { xmlText } from './xml.ts';

export function eventId(index: number): string {
  return `smi:local/lobatto/event/${index + 1}`;
}

function tensorOf({ model, sources }: ExportedRun, index: number): Tensor | undefined {
  const [{ fault, inflation }, { moment }] = [model.sources[index], sources[index]];
  const strength = sourceStrength(model.sources[index]);
  if (fault) return tensorOfMechanism({ ...fault, moment });
  if (inflation && moment) {
    const alongAxes = Math.sign(inflation) * Math.sqrt(2 / 3) * moment;
    return [alongAxes, alongAxes, alongAxes, 0, 0, 0];
  }
  return strength && 'tensor' in strength ? strength.tensor : undefined;
}

/** In N·m. A force, a shot and a plane wave have none. */
export function momentOf(run: ExportedRun, index: number): number | undefined {
  const tensor = tensorOf(run, index);
  return run.sources[index].moment ?? (tensor && scalarMoment(tensor));
}

/** QuakeML's axes are up (r), south (t) and east (p). */
function tensorElement([xx, yy, zz, xy, xz, yz]: Tensor): object {
  const components = { Mrr: zz, Mtt: yy, Mpp: xx, Mrt: -yz, Mrp: xz, Mtp: -xy };
  return Object.fromEntries(Object.entries(components).map(([name, value]) => [name, { value }]));
}

function eventElement(run: ExportedRun, site: Site, index: number): object {
  const [id, tensor, moment] = [eventId(index), tensorOf(run, index), momentOf(run, index)];
  const [origin, magnitude, mechanism] = ['origin', 'magnitude', 'mechanism'].map((part) => `${id}/${part}`);
  return {
    '@publicID': id,
    description: { text: run.model.sources[index].name ?? run.model.name, type: 'earthquake name' },
    preferredOriginID: origin,
    origin: {
      '@publicID': origin,
      time: { value: instantText(instantAt(run.model, 0)) },
      latitude: { value: site.latitude },
      longitude: { value: site.longitude },
      // Below sea level, which z = 0 stands for.
      depth: { value: -site.position[2] },
    },
    ...(moment && {
      preferredMagnitudeID: magnitude,
      magnitude: { '@publicID': magnitude, mag: { value: momentMagnitude(moment) }, type: 'Mw', originID: origin },
    }),
    ...(tensor && {
      preferredFocalMechanismID: mechanism,
      focalMechanism: {
        '@publicID': mechanism,
        momentTensor: {
          '@publicID': `${id}/tensor`,
          derivedOriginID: origin,
          scalarMoment: { value: moment },
          tensor: tensorElement(tensor),
        },
      },
    }),
  };
}

/** QuakeML 1.2, with an event for each source. */
export function quakeMl(run: ExportedRun, { sources }: Sites): string {
  return xmlText({
    'q:quakeml': {
      '@xmlns': 'http://quakeml.org/xmlns/bed/1.2',
      '@xmlns:q': 'http://quakeml.org/xmlns/quakeml/1.2',
      eventParameters: {
        '@publicID': 'smi:local/lobatto/events',
        event: sources.map((site, index) => eventElement(run, site, index)),
      },
    },
  });
}
