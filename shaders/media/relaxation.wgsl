// Constant Q, from SOLIDS standard linear solids. Each has a relaxed strain ζ, with τ ζ′ = ε − ζ, and takes an isotropic
// stress off the unrelaxed one; the last SOLIDS pairs of coefficients are its λ and μ. For the weights, see relaxation.ts.
// Traffic: 48 bytes a node and solid.

// Laid out [sheet][solid][pair of components][column thread]. A sheet is one level of nodes of one patch.
@group(0) @binding(7) var<storage, read_write> memory_variables: array<vec2f>;

alias Memory = array<Symmetric, SOLIDS>;

fn memory_address(sheet: u32, solid: u32, pair: u32, thread: u32) -> u32 {
  return ((sheet * SOLIDS + solid) * 3u + pair) * COLUMN_THREADS + thread;
}

fn load_memory(sheet: u32, thread: u32) -> Memory {
  var memory: Memory;
  for (var solid = 0u; solid < SOLIDS; solid++) {
    for (var pair = 0u; pair < 3u; pair++) {
      let both = memory_variables[memory_address(sheet, solid, pair, thread)];
      memory[solid].normal[pair] = both.x;
      memory[solid].shear[pair] = both.y;
    }
  }
  return memory;
}

fn relax(memory: Memory, sheet: u32, thread: u32, site: u32, g: Gradient, flux: Gradient) -> Gradient {
  let e = strain_of(g);
  var lost: Symmetric;
  for (var solid = 0u; solid < SOLIDS; solid++) {
    let now = RELAXATION[3u * solid];
    let relaxed = Symmetric(memory[solid].normal + now * e.normal, memory[solid].shear + now * e.shear);
    let stress = isotropic_stress(load_pair(site, PAIRS - SOLIDS + solid), relaxed);
    lost = Symmetric(lost.normal + stress.normal, lost.shear + stress.shear);
    for (var pair = 0u; pair < 3u; pair++) {
      memory_variables[memory_address(sheet, solid, pair, thread)] =
        RELAXATION[3u * solid + 1u] * vec2f(relaxed.normal[pair], relaxed.shear[pair]) +
        RELAXATION[3u * solid + 2u] * vec2f(e.normal[pair], e.shear[pair]);
    }
  }
  let tractions = tractions_of(lost);
  return Gradient(flux[0] - tractions[0], flux[1] - tractions[1], flux[2] - tractions[2]);
}
