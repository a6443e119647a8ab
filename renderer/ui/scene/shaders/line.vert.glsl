uniform float lift; // towards the camera, so that a line is not hidden by the face that it lies on

out vec3 point;

void main() {
  point = position;
  gl_Position = toClip * vec4(position, 1.0);
  gl_Position.z -= lift * gl_Position.w;
}
