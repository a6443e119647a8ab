import { quantityName } from '../../model/traces.ts';
import type { Channel } from '../channels.ts';
import type { Figure, Pen } from '../../exports/figure/figure.ts';
import { capitalised, figures, length, stationCode } from '../../exports/figure/format.ts';
import { describeFilter } from '../settings.ts';
import type { Role, Study } from '../study.ts';

export const ROLE_PENS: Readonly<Record<Role, Pen>> = {
  run: { ink: 'series-1' },
  overlay: { ink: 'series-2', opacity: 0.6 },
  difference: { ink: 'series-3' },
};

export function roleLabel({ run, overlay }: Study, role: Role): string {
  return { run: run.label, overlay: overlay?.label ?? '', difference: 'Difference' }[role];
}

/** Names the lines, unless there is only the run's. */
export function roleLegend(study: Study, roles: readonly Role[]): Figure['legend'] {
  return roles.length > 1 ? roles.map((role) => ({ label: roleLabel(study, role), pen: ROLE_PENS[role] })) : [];
}

export function quantityLabel(study: Study): string {
  return `${capitalised(quantityName(study.processing.quantity))}${study.derivedFrom(study.run) ? ', derived' : ''} (${study.unit})`;
}

export function channelTitle({ channels, processing }: Study, { name }: Channel): string {
  const quantity = quantityName(processing.quantity);
  return channels.length > 1 ? `${name} ${quantity}` : capitalised(quantity);
}

export function stationTitle(study: Study, station: number): string {
  const { epicentral, azimuth, onEpicentre } = study.bearings[station];
  const where = onEpicentre ? 'on the epicentre' : `${length(epicentral)}, azimuth ${Math.round(azimuth) % 360}°`;
  const { cable } = study.stations[station];
  return `${stationCode(study.stations[station])} · ${cable ? `${length(cable.distance)} along the cable` : where}`;
}

/** What was done to the data, so that a saved figure speaks for itself. */
export function caption(
  study: Study,
  extras: readonly (string | false)[] = [],
  stations: readonly number[] = study.members,
): string {
  const inCounts = stations.some((station) => study.isInCounts(station));
  const { run, overlay, processing } = study;
  const derived = study.derivedFrom(run);
  const overlayDerived = overlay && study.derivedFrom(overlay);
  const parts = [
    derived && `${processing.quantity} derived from ${derived}`,
    overlayDerived && `overlay derived from ${overlayDerived}`,
    ...extras,
    inCounts && 'recordings with no known response are in counts, scaled to the run',
    describeFilter(processing.filter),
    run.sources.length > 1 && `measured from ${run.sources[processing.source].name}`,
    `valid to ${figures(study.band)} Hz`,
  ];
  return `${capitalised(parts.filter(Boolean).join(' · '))} · ${run.label}`;
}

/** The caption of a view of one station, which says how that station is special, if it is. */
export function stationCaption(study: Study, station: number, extras: readonly string[] = []): string {
  const noAzimuth = study.processing.frame === 'radial' && study.bearings[station].onEpicentre;
  return caption(study, [noAzimuth && 'no azimuth here: radial is north, transverse is east', ...extras], [station]);
}

/** A column's heading, such as `XX.R10 Z velocity overlay (m/s)`. */
export function heading(study: Study, station: number, what: string, role: Role, unit: string): string {
  return `${stationCode(study.stations[station])} ${what}${role === 'run' ? '' : ` ${role}`} (${role === 'overlay' && study.isInCounts(station) ? 'counts, scaled' : unit})`;
}
