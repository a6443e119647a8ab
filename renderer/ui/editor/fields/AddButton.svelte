<script lang="ts">
  import Icon from './Icon.svelte';

  interface Props {
    /** What it adds. */
    label: string;
    title?: string;
    onclick: () => void;
    disabled?: boolean;
  }
  let { label, title, onclick, disabled = false }: Props = $props();
</script>

<button class="quiet" aria-label="Add {label.toLowerCase()}" {title} {disabled} {onclick}>
  <Icon name="add" />{label}
</button>

<style>
  button {
    gap: 3px;
    padding: 0 6px 0 3px;
  }
</style>
