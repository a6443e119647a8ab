<script lang="ts">
  import { OUTLINES, type IconName } from './icons.ts';

  let { name }: { name: IconName } = $props();
</script>

<svg viewBox="0 0 16 16" class={name} aria-hidden="true"><path d={OUTLINES[name]} /></svg>

<style>
  svg {
    flex: none;
    width: 15px;
    height: 15px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.4;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .error {
    color: var(--danger);
  }
  .warning {
    color: var(--warning);
  }
  .good {
    color: var(--success);
  }
</style>
