// Shows how the device rounds to 16-bit floats. The value comes from memory, so that no compiler does it instead.

@group(0) @binding(0) var<storage, read_write> sample: array<f32>;

@compute @workgroup_size(1)
fn main() {
  sample[0] = unpack2x16float(pack2x16float(vec2f(sample[0], sample[1]))).x;
}
