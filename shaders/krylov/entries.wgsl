// A sparse matrix's entries, in the order of its format, and the two vectors of its product.

@group(0) @binding(1) var<storage, read_write> product: array<Real>;
@group(0) @binding(2) var<storage, read> x: array<Real>;
@group(0) @binding(3) var<storage, read> columns: array<u32>;
@group(0) @binding(4) var<storage, read> values: array<Real>;

fn term(entry: u32) -> Real {
  return times(values[entry], x[columns[entry]]);
}
