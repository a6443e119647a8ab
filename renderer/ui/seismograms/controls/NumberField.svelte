<script lang="ts">
  import { typedNumber } from '../../../../core/formats/typed-number.ts';

  interface Props {
    label: string;
    value: number | undefined;
    placeholder?: string;
    invalid?: boolean;
    /** Called on Enter or on leaving the field: with undefined if it is empty, and NaN if it holds no number. */
    onchange: (value: number | undefined) => void;
  }
  const { label, value, placeholder, invalid = false, onchange }: Props = $props();

  /** What was last typed, which stays on show while it is no number, so that it can be corrected. */
  let typed = $state('');

  function commit({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    typed = currentTarget.value.trim();
    onchange(typed === '' ? undefined : (typedNumber(typed) ?? NaN));
    // The owner may have refused or adjusted the number without the value changing.
    currentTarget.value = text;
  }

  const text = $derived(Number.isNaN(value) ? typed : String(value ?? ''));
</script>

<input
  inputmode="decimal"
  aria-label={label}
  title={label}
  aria-invalid={invalid}
  {placeholder}
  value={text}
  onchange={commit}
/>

<style>
  input {
    width: var(--field-width, 46px);
    padding: 0 5px;
    text-align: right;
  }
</style>
