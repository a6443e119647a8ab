// Packs one point set of a frame into 16 bits, so that half as much crosses to the host and none of it is worked on
// there. `measure` finds each channel's largest size, which `pack` then puts at full scale.

struct PointSet {
  first: u32,
  count: u32,
}

struct Packed {
  largest: array<atomic<u32>, CHANNELS>,
  // Two values a word, laid out [channel][point].
  words: array<u32>,
}

@group(0) @binding(0) var<storage, read> frame: array<f32>;
@group(0) @binding(1) var<storage, read_write> packed: Packed;
@group(0) @binding(2) var<uniform> points: PointSet;

fn value_at(point: u32, channel: u32) -> f32 {
  return frame[CHANNELS * (points.first + point) + channel];
}

@compute @workgroup_size(THREADS)
fn measure(invocation: Invocation) {
  for (var channel = 0u; channel < CHANNELS; channel++) {
    var largest = 0.0;
    for (var point = thread_index(invocation, THREADS); point < points.count; point += invocation.shape.x * THREADS) {
      largest = max(largest, abs(value_at(point, channel)));
    }
    // Positive floats sort as their bits do.
    atomicMax(&packed.largest[channel], bitcast<u32>(largest));
  }
}

fn fraction_of_largest(index: u32) -> f32 {
  let channel = min(index / points.count, CHANNELS - 1u);
  return value_at(index % points.count, channel) / max(bitcast<f32>(atomicLoad(&packed.largest[channel])), 1e-30);
}

@compute @workgroup_size(THREADS)
fn pack(invocation: Invocation) {
  let word = thread_index(invocation, THREADS);
  if (word < arrayLength(&packed.words)) {
    packed.words[word] = pack2x16snorm(vec2f(fraction_of_largest(2u * word), fraction_of_largest(2u * word + 1u)));
  }
}
