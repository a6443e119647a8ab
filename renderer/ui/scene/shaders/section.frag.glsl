// A plane through the mesh: a wall of the block or a slice.

uniform vec3 planeNormal;
uniform bool onSlice;
uniform float brightness;

in vec3 point;
flat in float elementMedium;

// How much of this pixel is on the line where two slices meet.
float crease() {
  vec3 pixels = abs(point - sliceAt) / max(fwidth(point), 1e-7);
  vec3 cover = sliceShown * (1.0 - planeNormal) * clamp(1.0 - pixels, 0.0, 1.0);
  return onSlice ? max(cover.x, max(cover.y, cover.z)) : 0.0;
}

void main() {
  vec3 colour = volumeShown ? colourOf(smoothVolumeValue(point, planeNormal)) : colourOfMedium(elementMedium);
  colour = mix(colour * brightness, ink, 0.35 * crease());
  if (isCutAway(point, onSlice)) discard;
  gl_FragColor = vec4(colour, 1.0);
}
