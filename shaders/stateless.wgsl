// Stands in for column-state.wgsl where there are neither losses nor dampers.

fn begin_state(seat: Seat) {}

fn pass_level(seat: Seat, k: u32) {}

fn end_state(seat: Seat) {}
