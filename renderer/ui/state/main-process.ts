import { connect } from '../../ipc/client.ts';
import { FrameReceiver } from '../../ipc/live-frames.ts';

export const main = connect<'ui'>();
export const liveFrames = new FrameReceiver();
