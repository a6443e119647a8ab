// Where fluid meets solid, each phase leaves its force on the other in a slot, for push.wgsl to apply; see coupling.ts.

struct Contact {
  // In the units that turn this phase's field into the other's force.
  area: vec3f,
  point: u32,
  slot: u32,
  // In a fluid, w a step ago.
  last_change: f32,
}

@group(0) @binding(2) var<storage, read_write> contacts: array<Contact>;
@group(0) @binding(3) var<storage, read_write> slot_forces: array<vec3f>;

@compute @workgroup_size(THREADS)
fn main(invocation: Invocation) {
  let index = thread_index(invocation, THREADS);
  if (index >= arrayLength(&contacts)) {
    return;
  }
  let contact = contacts[index];
  if (COMPONENTS == 1u) {
    // The pressure, −χ̈, over the step just taken.
    let change = load_motion(contact.point).w.x;
    slot_forces[contact.slot] = (contact.last_change - change) * contact.area;
    contacts[index].last_change = change;
  } else {
    slot_forces[contact.slot] = vec3f(dot(contact.area, load_displacement(contact.point)), 0.0, 0.0);
  }
}
