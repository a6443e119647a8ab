uniform float opacity;

in vec3 point;

const vec3 WATER = vec3(0.36, 0.62, 0.85);

void main() {
  if (isCutAway(point, false)) discard;
  gl_FragColor = vec4(WATER, opacity);
}
