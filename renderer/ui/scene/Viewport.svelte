<script lang="ts">
  import { onMount } from 'svelte';
  import { errorData } from '../../../core/model/error-data.ts';
  import type { Drawing } from './drawing.ts';
  import { afterDrag, afterKey, afterWheel } from './gestures.ts';
  import type { Pixel } from './lens.ts';
  import type { Orbit } from './orbit.ts';
  import type { Picture } from './picture.ts';
  import { QUANTITIES } from './quantities.ts';
  import { Screen } from './screen.ts';
  import { Stage } from './stage.ts';
  import { stationAt } from './world.ts';

  interface Props {
    picture: Picture;
    /** True while the picture follows a running simulation. */
    live: boolean;
    /** True while a frame is on its way. */
    loading: boolean;
    notice: string | undefined;
    /** The last thing drawn. */
    drawing: Drawing | undefined;
    onorbit: (orbit: Orbit) => void;
    onselect: (station: number | undefined) => void;
    /** For keys that the camera does not take; says whether it took this one. */
    onkey: (key: string) => boolean;
  }

  let { picture, live, loading, notice, drawing = $bindable(), onorbit, onselect, onkey }: Props = $props();

  /** A press that moves less than this many pixels is a click. */
  const CLICK_SLACK = 4;

  let canvas: HTMLCanvasElement;
  let overlay: HTMLCanvasElement;
  let width = $state(0);
  let height = $state(0);
  let screen: Screen | undefined = $state.raw();
  let failure: string | undefined = $state();
  let lost = $state(false);
  let settled = $state(false);
  let hovered: number | undefined = $state();
  let press: { start: Pixel; last: Pixel; dragging: boolean } | undefined;

  const size = $derived({ width, height });
  const busy = $derived(!failure && !lost && (loading || !settled));
  const message = $derived(
    lost ? 'The graphics driver stopped. The view will return when it does.' : (failure ?? notice),
  );
  const description = $derived([QUANTITIES[picture.settings.quantity].title, drawing?.paint.subtitle].join(', '));

  onMount(() => {
    try {
      screen = new Screen(new Stage(canvas), overlay, {
        ondrawn: (drawn, final) => ([drawing, settled, failure] = [drawn, final, undefined]),
        onerror: (error) => (failure = errorData(error).message),
      });
    } catch (error) {
      failure = errorData(error).message;
    }
    // The renderer asks for the context back, and uploads everything again when it comes.
    canvas.addEventListener('webglcontextlost', () => (lost = true));
    canvas.addEventListener('webglcontextrestored', () => (lost = false));
    return () => screen?.dispose();
  });

  $effect(() => {
    settled = false;
    if (width > 0 && height > 0 && !lost) screen?.show({ picture, size, live });
  });

  function pixelOf({ offsetX, offsetY }: MouseEvent): Pixel {
    return [offsetX, offsetY];
  }

  function stationUnder(event: MouseEvent): number | undefined {
    return drawing && picture.settings.markers ? stationAt(picture.world, drawing.lens, pixelOf(event)) : undefined;
  }

  function onpointerdown(event: PointerEvent): void {
    overlay.setPointerCapture(event.pointerId);
    press = { start: pixelOf(event), last: pixelOf(event), dragging: false };
  }

  function onpointermove(event: PointerEvent): void {
    hovered = press ? undefined : stationUnder(event);
    if (!press || !drawing) return;
    const [x, y] = pixelOf(event);
    press.dragging ||= Math.hypot(x - press.start[0], y - press.start[1]) > CLICK_SLACK;
    if (!press.dragging) return;
    const slides = event.shiftKey || event.buttons > 1;
    onorbit(afterDrag(picture.orbit, drawing.lens, [x - press.last[0], y - press.last[1]], slides));
    press.last = [x, y];
  }

  function onpointerup(event: PointerEvent): void {
    const station = press && !press.dragging && event.button === 0 ? stationUnder(event) : undefined;
    if (station !== undefined) onselect(station);
    press = undefined;
  }

  function onwheel(event: WheelEvent): void {
    event.preventDefault();
    if (drawing) onorbit(afterWheel(picture.orbit, drawing.lens, pixelOf(event), event.deltaY));
  }

  function onkeydown(event: KeyboardEvent): void {
    // AltGr, which some keyboards need for brackets, arrives as Control and Alt together.
    if (event.ctrlKey !== event.altKey || event.metaKey) return;
    const orbit = drawing && afterKey(picture.orbit, drawing.lens, event.key, event.shiftKey);
    if (orbit) onorbit(orbit);
    if (orbit || onkey(event.key)) event.preventDefault();
  }
</script>

<div class="viewport" bind:clientWidth={width} bind:clientHeight={height}>
  <canvas bind:this={canvas} class={{ hidden: lost || !drawing }} aria-hidden="true"></canvas>
  <!-- svelte-ignore a11y_no_interactive_element_to_noninteractive_role -->
  <canvas
    bind:this={overlay}
    class={['overlay', { pointing: hovered !== undefined }]}
    role="application"
    tabindex="0"
    aria-label="3-D view: {description}"
    aria-busy={busy}
    title={hovered === undefined ? undefined : picture.world.stations.at(hovered)?.name}
    {onpointerdown}
    {onpointermove}
    {onpointerup}
    onpointercancel={() => (press = undefined)}
    oncontextmenu={(event) => event.preventDefault()}
    {onwheel}
    {onkeydown}
  ></canvas>
  {#if message}<p role="status">{message}</p>{/if}
</div>

<style>
  .viewport {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: hidden;
    background: var(--canvas);
  }

  canvas {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }

  .hidden {
    visibility: hidden;
  }

  .overlay {
    cursor: grab;
    touch-action: none;
    outline-offset: -2px;
  }

  .overlay:active {
    cursor: grabbing;
  }

  .overlay.pointing {
    cursor: pointer;
  }

  p {
    position: absolute;
    top: 50%;
    left: 50%;
    width: max-content;
    max-width: min(380px, 85%);
    margin: 0;
    padding: 10px 14px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--panel);
    text-align: center;
    translate: -50% -50%;
    pointer-events: none;
  }
</style>
