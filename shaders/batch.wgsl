// Where the step in hand reads and writes within its batch's buffers.

struct Step {
  first_amplitude: u32,
  first_reading: u32,
  // From one probe's readings to the next's.
  probe_stride: u32,
}

@group(1) @binding(0) var<uniform> this_step: Step;
