import type { Component } from 'svelte';
import BodiesPanel from './BodiesPanel.svelte';
import GeneralPanel from './GeneralPanel.svelte';
import GroundPanel from './GroundPanel.svelte';
import MeshPanel from './MeshPanel.svelte';
import ReceiversPanel from './ReceiversPanel.svelte';
import SourcesPanel from './SourcesPanel.svelte';
import SweepPanel from './SweepPanel.svelte';

export interface Panel {
  readonly label: string;
  /** The top-level keys of the model that it edits. */
  readonly topics: readonly string[];
  readonly Form: Component;
}

export const PANELS: readonly Panel[] = [
  {
    label: 'General',
    topics: [
      'domain',
      'name',
      'description',
      'frequency',
      'duration',
      'accuracy',
      'record',
      'originTime',
      'static',
      'harmonic',
    ],
    Form: GeneralPanel,
  },
  { label: 'Ground', topics: ['layers', 'terrain', 'sea', 'minimumVs', 'attenuation'], Form: GroundPanel },
  { label: 'Bodies', topics: ['bodies', 'volumes'], Form: BodiesPanel },
  { label: 'Sources', topics: ['sources'], Form: SourcesPanel },
  { label: 'Receivers', topics: ['receivers', 'recordings'], Form: ReceiversPanel },
  { label: 'Mesh and time', topics: ['mesh', 'boundaries', 'time'], Form: MeshPanel },
  { label: 'Sweep', topics: ['sweep'], Form: SweepPanel },
];
