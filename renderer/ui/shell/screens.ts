import type { Component } from 'svelte';
import type { Screen } from '../../../main/app/screens.ts';
import LabScreen from '../lab/LabScreen.svelte';
import ResultsScreen from '../results/ResultsScreen.svelte';
import RunsScreen from '../runs/RunsScreen.svelte';
import type { OpenModel } from '../state/open-model.svelte.ts';

interface ScreenView {
  readonly label: string;
  /** None for the editor, which the menu's commands must reach, and so ProjectScreen draws itself. */
  readonly View?: Component<{ model: OpenModel }> | Component;
  /** Others are only hidden once they have been shown, and so keep their view and history. */
  readonly isRebuilt?: boolean;
}

const VIEWS: Readonly<Record<Screen, ScreenView>> = {
  model: { label: 'Model' },
  results: { label: 'Results', View: ResultsScreen },
  runs: { label: 'Runs', View: RunsScreen, isRebuilt: true },
  lab: { label: 'Precision', View: LabScreen },
};

/** In the order of their tabs. */
export const SCREENS = Object.entries(VIEWS).map(([name, view]) => ({ name: name as Screen, ...view }));
