<script lang="ts">
  import Icon from './Icon.svelte';
  import type { IconName } from './icons.ts';

  interface Props {
    icon: IconName;
    label: string;
    onclick: () => void;
    disabled?: boolean;
    pressed?: boolean;
  }
  let { icon, label, onclick, disabled = false, pressed }: Props = $props();
</script>

<button class={{ quiet: !pressed }} title={label} aria-label={label} aria-pressed={pressed} {disabled} {onclick}>
  <Icon name={icon} />
</button>

<style>
  button {
    flex: none;
    width: var(--control-height);
    padding: 0;
  }
</style>
