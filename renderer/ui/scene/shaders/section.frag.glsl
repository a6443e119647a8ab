// A plane through the mesh: a wall of the block or a slice.

uniform vec3 planeNormal;
uniform bool onSlice;

in vec3 point;
flat in vec4 elementMedium;

// Just enough to tell the three directions apart, and little enough to read colours against the bar.
const vec3 BRIGHTNESS = vec3(0.84, 0.93, 1.0);

void main() {
  vec3 colour = volumeShown ? colourOf(smoothVolumeValue(point, planeNormal)) : colourOfMedium(elementMedium);
  colour = withSliceTraces(colour * dot(BRIGHTNESS, planeNormal), point, 1.0 - planeNormal);
  if (isCutAway(point, onSlice)) discard;
  gl_FragColor = vec4(colour, 1.0);
}
