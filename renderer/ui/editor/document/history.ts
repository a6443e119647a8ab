const LONGEST_HISTORY = 500;

/** Names one continuous act, such as a drag or typing in one field, whose changes are undone together. */
export type Gesture = symbol;

/** The states before and after the present one, which the caller holds. Immutable. */
export interface History<State> {
  readonly past: readonly State[];
  readonly future: readonly State[];
  /** The gesture that made the last step, and the history before it, to return to if it is abandoned. */
  readonly open?: { readonly gesture: Gesture; readonly future: readonly State[] };
}

export interface Step<State> {
  readonly history: History<State>;
  readonly state: State;
}

/** Notes that `present` is about to be replaced. */
export function record<State>(history: History<State>, present: State, gesture?: Gesture): History<State> {
  if (gesture && history.open?.gesture === gesture) return history;
  return {
    past: [...history.past, present].slice(-LONGEST_HISTORY),
    future: [],
    open: gesture && { gesture, future: history.future },
  };
}

export function undo<State>({ past, future }: History<State>, present: State): Step<State> | undefined {
  if (!past.length) return undefined;
  return { state: past[past.length - 1], history: { past: past.slice(0, -1), future: [present, ...future] } };
}

export function redo<State>({ past, future }: History<State>, present: State): Step<State> | undefined {
  if (!future.length) return undefined;
  return { state: future[0], history: { past: [...past, present], future: future.slice(1) } };
}

/** Goes back to before the gesture, as though it had never begun. */
export function abandon<State>({ past, open }: History<State>, gesture: Gesture): Step<State> | undefined {
  if (open?.gesture !== gesture) return undefined;
  return { state: past[past.length - 1], history: { past: past.slice(0, -1), future: open.future } };
}
