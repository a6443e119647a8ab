<script lang="ts">
  const [LEAST, MOST] = [0.3, 0.7];
  const STEPS: Readonly<Record<string, number>> = { ArrowLeft: -0.02, ArrowRight: 0.02 };

  /** `share` is how far across its parent the splitter stands. */
  let { label, share = $bindable() }: { label: string; share: number } = $props();

  function moveTo(wanted: number): void {
    share = Math.min(MOST, Math.max(LEAST, wanted));
  }

  function drag({ currentTarget, pointerId, clientX }: PointerEvent & { currentTarget: HTMLElement }): void {
    const box = currentTarget.parentElement?.getBoundingClientRect();
    if (box && currentTarget.hasPointerCapture(pointerId)) moveTo((clientX - box.left) / box.width);
  }
</script>

<!-- A separator that takes the focus is a widget in ARIA, which Svelte's check does not know. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  role="separator"
  tabindex="0"
  aria-label={label}
  aria-orientation="vertical"
  aria-valuemin={100 * LEAST}
  aria-valuemax={100 * MOST}
  aria-valuenow={Math.round(100 * share)}
  onpointerdown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
  onpointermove={drag}
  ondblclick={() => moveTo(0.5)}
  onkeydown={({ key }) => moveTo(share + (STEPS[key] ?? 0))}
></div>

<style>
  div {
    z-index: 1;
    flex: none;
    width: 7px;
    margin: 0 -3px;
    padding: 0 3px;
    background: var(--border) content-box;
    cursor: col-resize;
    user-select: none;
  }
  div:hover {
    padding: 0 2px;
    background-color: var(--accent);
  }
</style>
