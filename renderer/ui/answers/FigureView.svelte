<script lang="ts">
  import type { Figure, Zoom } from '../../../core/exports/figure/figure.ts';
  import { figures } from '../../../core/exports/figure/format.ts';
  import { layOut, valueAt } from '../../../core/exports/figure/layout.ts';
  import { contains, panned, span, zoomed, type AxisWindow } from '../../../core/exports/figure/range.ts';
  import { paint } from '../seismograms/figure/canvas-surface.ts';
  import { followTheme } from '../seismograms/figure/theme-palette.svelte.ts';
  import { verticalWindow } from '../seismograms/gestures.ts';
  import { app } from '../state/app.svelte.ts';

  interface Props {
    figure: Figure;
    /** Makes it a map, which can be zoomed and dragged. */
    onzoom?: (zoom: Zoom) => void;
    /** A click on a map: where, and how far off a thing may be to count as hit, in the units of its axes. */
    onpick?: (x: number, y: number, reach: number) => void;
  }
  const { figure, onzoom, onpick }: Props = $props();

  const READOUT_HEIGHT = 18;
  /** In pixels. */
  const [GRIP, REACH] = [4, 12];
  const WHEEL_RATE = 0.0018;
  const KEY_ZOOMS: Partial<Record<string, number>> = { '+': 2 / 3, '=': 2 / 3, '-': 1.5, '0': Infinity };
  const KEY_PANS: Partial<Record<string, readonly [number, number]>> = {
    ArrowLeft: [-0.15, 0],
    ArrowRight: [0.15, 0],
    ArrowDown: [0, -0.15],
    ArrowUp: [0, 0.15],
  };

  /** Shares of the plot's width and height, from its bottom left. */
  type Place = readonly [number, number];

  const themed = followTheme(() => app.theme);
  let canvas: HTMLCanvasElement;
  let width = $state(0);
  let height = $state(0);
  let pixelRatio = $state(devicePixelRatio);
  let painted = $state.raw<Figure>();
  let pointer = $state.raw<Place>();
  let drag: { from: Place; x: AxisWindow; y: AxisWindow; hasMoved: boolean } | undefined;

  const size = $derived({ width, height: height - READOUT_HEIGHT });
  const box = $derived(layOut(figure, size).plot);
  const vertical = $derived(onzoom && verticalWindow(figure));
  const readout = $derived.by(() => {
    if (!pointer || !isInside(pointer)) return undefined;
    const [x, y] = valuesAt(pointer);
    if (!figure.readAt) return figure.readout(x);
    return `${figures(x, 6)}, ${figures(y, 6)} ${figure.x.unit}   ${figure.readAt(x, y)}`;
  });

  $effect(() => {
    const [shown, area, { palette }, scale] = [figure, size, themed, pixelRatio];
    if (!palette || area.width <= 0 || area.height <= 0) return;
    const frame = requestAnimationFrame(() => {
      paint(canvas, shown, area, palette, scale);
      painted = shown;
    });
    return () => cancelAnimationFrame(frame);
  });

  function placeOf({ offsetX, offsetY }: MouseEvent): Place {
    return [(offsetX - box.left) / box.width, 1 - (offsetY - box.top) / box.height];
  }

  function isInside(place: Place): boolean {
    return place.every((share) => contains([0, 1], share));
  }

  function valuesAt([across, up]: Place): [number, number] {
    return [valueAt(figure.x, across), valueAt(figure.panels[0].y, up)];
  }

  function zoom(factor: number, [across, up]: Place): void {
    if (factor === Infinity) onzoom?.({});
    else if (vertical) onzoom?.({ x: zoomed(figure.x, factor, across), y: zoomed(vertical, factor, up) });
  }

  function onpointerdown(event: PointerEvent): void {
    if (event.button !== 0 || !vertical) return;
    canvas.setPointerCapture(event.pointerId);
    drag = { from: placeOf(event), x: figure.x, y: vertical, hasMoved: false };
  }

  function onpointermove(event: PointerEvent): void {
    pointer = placeOf(event);
    if (!drag) return;
    const [dx, dy] = [drag.from[0] - pointer[0], drag.from[1] - pointer[1]];
    drag.hasMoved ||= Math.hypot(dx * box.width, dy * box.height) > GRIP;
    if (drag.hasMoved) onzoom?.({ x: panned(drag.x, dx), y: panned(drag.y, dy) });
  }

  function onpointerup(event: PointerEvent): void {
    if (drag && !drag.hasMoved) onpick?.(...valuesAt(placeOf(event)), (REACH * span(figure.x.range)) / box.width);
    drag = undefined;
  }

  function onwheel(event: WheelEvent): void {
    if (!isInside(placeOf(event))) return;
    event.preventDefault();
    zoom(Math.exp(WHEEL_RATE * event.deltaY), placeOf(event));
  }

  function onkeydown(event: KeyboardEvent): void {
    const [factor, pan] = [KEY_ZOOMS[event.key], KEY_PANS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !vertical) return;
    if (factor) zoom(factor, [0.5, 0.5]);
    if (pan) onzoom?.({ x: panned(figure.x, pan[0]), y: panned(vertical, pan[1]) });
    if (factor ?? pan) event.preventDefault();
  }
</script>

<svelte:window bind:devicePixelRatio={pixelRatio} />

<div class="stage" bind:clientWidth={width} bind:clientHeight={height}>
  <canvas
    bind:this={canvas}
    role={onzoom ? 'application' : 'img'}
    aria-label="{figure.title}. {figure.caption}"
    aria-busy={painted !== figure}
    tabindex={onzoom ? 0 : undefined}
    style:width="{size.width}px"
    style:height="{size.height}px"
    {onpointerdown}
    {onpointermove}
    {onpointerup}
    {onwheel}
    {onkeydown}
    onpointercancel={() => (drag = undefined)}
    onpointerleave={() => (pointer = undefined)}
    ondblclick={() => onzoom?.({})}
  ></canvas>
  <div class={['readout', { muted: !readout }]} role="note" aria-label="Readout of {figure.title}">
    {readout ?? (onzoom && 'Scroll to zoom, drag to pan, click a station, double-click for all')}
  </div>
</div>

<style>
  .stage {
    position: relative;
    flex: 1;
    min-width: 0;
    min-height: 0;
    overflow: hidden;
    background: var(--canvas);
  }
  canvas {
    position: absolute;
    cursor: crosshair;
    touch-action: none;
  }
  .readout {
    position: absolute;
    inset: auto 10px 0;
    height: 18px;
    overflow: hidden;
    font-size: var(--text-small);
    text-overflow: ellipsis;
    white-space: pre;
  }
</style>
