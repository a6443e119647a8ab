/** What goes to another rank in one transfer, and where what comes from it lands. Less may come than there is room for. */
export interface Link {
  readonly rank: number;
  readonly outgoing: ArrayBufferView;
  readonly incoming: ArrayBufferView;
}

/** Bytes under way. Its links' memory must be left alone until it has finished. */
export interface Transfer {
  /** Lets it move on, where that takes the caller's thread. */
  poll(): void;
  finish(): Promise<void>;
}

/** The processes of one job, which `core` has no way of its own to reach. What one sends another arrives in order. */
export interface Network {
  /** 0 leads. */
  readonly rank: number;
  readonly size: number;
  /** Plain data, as `structuredClone` takes it. */
  send(rank: number, message: unknown): Promise<void>;
  receive(rank: number): Promise<unknown>;
  /** Each link's rank begins a transfer on the same channel. */
  begin(channel: number, links: readonly Link[]): Transfer;
  /** Ends every rank, after a failure that would leave others waiting for good. */
  abort(error: unknown): never;
}
