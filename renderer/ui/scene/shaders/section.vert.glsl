in vec4 medium;

out vec3 point;
flat out vec4 elementMedium;

void main() {
  point = position;
  elementMedium = medium;
  gl_Position = toClip * vec4(position, 1.0);
}
