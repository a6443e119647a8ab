<script lang="ts">
  import { untrack } from 'svelte';
  import type { Model } from '../../../core/model/schema.ts';
  import type { PeakMaps } from '../../../core/solver/views.ts';
  import CameraMenu from './controls/CameraMenu.svelte';
  import Chooser from './controls/Chooser.svelte';
  import DisplayMenu from './controls/DisplayMenu.svelte';
  import SaveMenu from './controls/SaveMenu.svelte';
  import ScaleMenu from './controls/ScaleMenu.svelte';
  import SliceBar from './controls/SliceBar.svelte';
  import Timeline from './controls/Timeline.svelte';
  import type { Drawing } from './drawing.ts';
  import { makeGeoTiff } from './export.ts';
  import type { FrameSource } from './frame-source.ts';
  import type { Theme } from './palette.ts';
  import { slicePlaces, type Picture } from './picture.ts';
  import { createPlayback } from './playback.svelte.ts';
  import { QUANTITIES, type QuantityGroup } from './quantities.ts';
  import { feasible } from './settings.ts';
  import { VIEW_STATES } from './view-state.svelte.ts';
  import Viewport from './Viewport.svelte';
  import { worldOf } from './world.ts';

  interface Props {
    model: Model;
    theme: Theme;
    /** As the editor's preview, which keeps its own camera and choices. */
    compact?: boolean;
    frames?: FrameSource;
    peaks?: PeakMaps;
    /** Seconds. Undefined follows a running simulation, and opens a finished one on a telling frame. */
    time?: number;
    /** An index in the order of `expandReceivers`. */
    selectedStation?: number;
    onsave?: (suggestedName: string, bytes: Uint8Array) => Promise<void>;
  }

  let {
    model,
    theme,
    compact = false,
    frames,
    peaks,
    time = $bindable(),
    selectedStation = $bindable(),
    onsave,
  }: Props = $props();

  const view = VIEW_STATES[untrack(() => compact) ? 'compact' : 'full'];
  let drawing: Drawing | undefined = $state.raw();

  // A prop can be read from an object that is new with every frame; these pass on only real changes.
  const steadyModel = $derived(model);
  const layout = $derived(frames?.layout);
  const hasFrames = $derived(layout !== undefined);
  const hasPeaks = $derived(peaks !== undefined);

  const world = $derived(worldOf(steadyModel));
  const groups: QuantityGroup[] = $derived([
    'Model',
    ...(hasFrames || hasPeaks ? ['Wavefield' as const] : []),
    ...(hasPeaks ? ['Peak motion' as const] : []),
  ]);
  const settings = $derived(feasible($state.snapshot(view.settings), groups));
  const quantity = $derived(QUANTITIES[settings.quantity]);
  const showsWaves = $derived(quantity.group === 'Wavefield');

  const playback = createPlayback({
    model: () => steadyModel,
    frames: () => frames,
    framesPerSecond: () => settings.framesPerSecond,
    wanted: () => showsWaves,
    time: () => time,
    setTime: (seconds) => (time = seconds),
  });

  const frame = $derived(showsWaves ? playback.frame : undefined);
  const shownPeaks = $derived(quantity.group === 'Peak motion' ? peaks : undefined);
  const run = $derived({ layout, frame, reference: playback.reference, peaks: shownPeaks });
  const picture: Picture = $derived({ world, settings, orbit: view.orbit, theme, selectedStation, run });

  $effect.pre(() => {
    const [current, currentLayout] = [steadyModel, layout];
    untrack(() => {
      view.meetModel(current);
      if (currentLayout) view.meetRun(currentLayout);
    });
  });

  function stepStation(step: number): void {
    const count = world.stations.length;
    if (count > 0) selectedStation = ((selectedStation ?? (step > 0 ? -1 : 0)) + step + count) % count;
  }

  const KEYS: Record<string, (() => void) | undefined> = {
    ' ': () => playback.toggle(),
    ',': () => playback.goTo(playback.index - 1),
    '.': () => playback.goTo(playback.index + 1),
    Home: () => playback.goTo(0),
    End: () => playback.goTo(playback.running ? undefined : Infinity),
    '[': () => stepStation(-1),
    ']': () => stepStation(1),
    Escape: () => (selectedStation = undefined),
  };
</script>

<section class="scene" aria-label={compact ? '3-D preview' : '3-D view'}>
  <div class="toolbar">
    <Chooser bind:settings={view.settings} shown={settings} {groups} />
    <div class="menus">
      {#if quantity.group !== 'Model'}
        <ScaleMenu bind:settings={view.settings} unit={quantity.unit} limit={drawing?.paint.scale.high} />
      {/if}
      <DisplayMenu bind:settings={view.settings} group={quantity.group} mode={settings.mode} />
      <CameraMenu bind:orbit={view.orbit} />
      {#if onsave}
        <SaveMenu
          {picture}
          size={drawing?.lens.size}
          frameCount={showsWaves ? (frames?.available ?? 0) : 0}
          load={playback.load}
          geotiff={shownPeaks && (() => makeGeoTiff(steadyModel, picture, shownPeaks))}
          {onsave}
        />
      {/if}
    </div>
  </div>
  {#if settings.mode !== 'surface'}
    <SliceBar
      box={world.ground.box}
      at={slicePlaces({ world, settings })}
      shown={settings.slicesShown[settings.mode]}
      onmove={(at) => (view.settings.sliceAt = at)}
      ontoggle={(axis, shown) => (view.settings.slicesShown[settings.mode][axis] = shown)}
    />
  {/if}
  <Viewport
    {picture}
    live={playback.following}
    loading={showsWaves && !playback.problem && frame?.index !== playback.index}
    notice={showsWaves ? playback.problem : undefined}
    bind:drawing
    onorbit={(orbit) => (view.orbit = orbit)}
    onselect={(station) => (selectedStation = station)}
    onkey={(key) => {
      KEYS[key]?.();
      return key in KEYS;
    }}
  />
  {#if frames && showsWaves}
    <Timeline
      {playback}
      layout={frames.layout}
      available={frames.available}
      bind:framesPerSecond={view.settings.framesPerSecond}
    />
  {/if}
</section>

<style>
  .scene {
    position: relative;
    display: flex;
    flex-direction: column;
    width: 100%;
    height: 100%;
    min-width: 0;
    container: scene / inline-size;
  }

  .toolbar {
    flex-wrap: nowrap;
    padding-right: 6px;
  }

  .menus {
    display: flex;
  }

  @container scene (width < 470px) {
    .toolbar {
      flex-wrap: wrap;
    }
  }

  /* Thin sliders, which stay quiet beside the picture. The timeline fills its track as far as there are frames. */
  .scene :global(input[type='range']) {
    height: 16px;
    border: 0;
    background: linear-gradient(to right, var(--text-muted) var(--filled, 0%), var(--border) 0) center / 100% 3px
      no-repeat;
    appearance: none;
    cursor: pointer;
  }

  .scene :global(input[type='range']::-webkit-slider-thumb) {
    width: 12px;
    height: 12px;
    border-radius: 50%;
    background: var(--accent);
    appearance: none;
  }
</style>
