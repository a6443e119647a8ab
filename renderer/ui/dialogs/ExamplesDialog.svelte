<script lang="ts">
  import Gallery from '../start/Gallery.svelte';
  import Dialog from '../widgets/Dialog.svelte';
</script>

<Dialog title="Add an example" width={880}><Gallery /></Dialog>
