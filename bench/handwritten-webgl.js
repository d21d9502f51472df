// Five of the workloads written directly in WebGL2, as a baseline that uses no Fragscope code. Runs in a page.
// Supports only the scene features that those workloads use: one mesh, one texture and no rotation.

const VERTEX_SHADER = `#version 300 es
  layout(location = 0) in vec3 position;
  layout(location = 1) in vec3 normal;
  layout(location = 2) in vec2 texcoord;
  uniform mat4 viewProjection;
  uniform vec3 offset, scale;
  out vec2 uv;
  #ifdef LIT
  out vec3 worldNormal, world;
  #endif
  void main() {
    vec3 worldPosition = position * scale + offset;
    gl_Position = viewProjection * vec4(worldPosition, 1);
    uv = texcoord;
    #ifdef LIT
    worldNormal = normal;
    world = worldPosition;
    #endif
  }`;

const OUTLINE_TAPS = Array.from({ length: 12 }, (_, tap) => {
  const [x, y] = [Math.cos, Math.sin].map((f) => (0.01 * f((tap * Math.PI) / 6)).toFixed(8));
  return `maxAlpha = max(maxAlpha, texture(image, uv + vec2(${x}, ${y})).a);`;
});

const FRAGMENT_SHADERS = {
  lit: `
    in vec3 worldNormal, world;
    uniform vec3 light, eye;
    void main() {
      vec3 normal = normalize(worldNormal);
      float specular = pow(max(0.0, dot(normal, normalize(light + normalize(eye - world)))), 40.0);
      color = vec4(texture(image, uv).rgb * (0.2 + max(0.0, dot(normal, light))) + 0.5 * specular, 1);
    }`,
  tinted: `
    uniform vec4 tint;
    void main() { color = texture(image, uv) * tint; }`,
  outline: `
    void main() {
      vec4 sprite = texture(image, uv);
      float maxAlpha = 0.0;
      ${OUTLINE_TAPS.join("\n")}
      color = mix(vec4(1, 0.8, 0, maxAlpha), sprite, sprite.a);
    }`,
};

function useProgram(gl, programName) {
  const program = gl.createProgram();
  const preamble = "#version 300 es\nprecision highp float; uniform sampler2D image; in vec2 uv; out vec4 color;";
  const sources = [
    [gl.VERTEX_SHADER, VERTEX_SHADER.replace("\n", `\n#define ${programName.toUpperCase()}\n`)],
    [gl.FRAGMENT_SHADER, preamble + FRAGMENT_SHADERS[programName]],
  ];
  for (const [type, source] of sources) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  gl.useProgram(program);
  return program;
}

function uploadMeshAndTexture(gl, mesh, { pixels, size }) {
  [mesh.positions, mesh.normals, mesh.uvs].forEach((values, location) => {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(values), gl.STATIC_DRAW);
    gl.vertexAttribPointer(location, location === 2 ? 2 : 3, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(location);
  });
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint16Array(mesh.indices), gl.STATIC_DRAW);

  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  const bytes = Uint8Array.from(pixels, (value) => Math.round(value * 255));
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, ...size, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);
}

/** Returns `draw`, which renders one frame synchronously, `readImage` (RGBA bytes, top row first) and `close`. */
export function createHandwrittenRenderer(programName, { camera, meshes, materials, objects }, [width, height]) {
  const options = { antialias: false, stencil: true, premultipliedAlpha: false };
  const gl = new OffscreenCanvas(width, height).getContext("webgl2", options);
  const program = useProgram(gl, programName);
  const [mesh] = Object.values(meshes);
  uploadMeshAndTexture(gl, mesh, materials.main.properties._MainTex);

  const getUniform = (name) => gl.getUniformLocation(program, name);
  const { near, far, fov, position: eye } = camera;
  const focalLength = 1 / Math.tan((fov * Math.PI) / 360);
  const depthScale = (far + near) / (far - near);
  const depthOffset = -depthScale * eye[2] - (2 * far * near) / (far - near);
  gl.uniformMatrix4fv(getUniform("viewProjection"), false, [
    (focalLength * height) / width,
    0,
    0,
    0,
    0,
    focalLength,
    0,
    0,
    0,
    0,
    depthScale,
    1,
    0,
    0,
    depthOffset,
    -eye[2],
  ]);
  // The direction to the default light, whose Euler angles are (50, -30, 0).
  gl.uniform3f(getUniform("light"), 0.3213938, 0.7660444, -0.5566704);
  gl.uniform3fv(getUniform("eye"), eye);
  const [offset, scale, tint] = ["offset", "scale", "tint"].map(getUniform);

  const isOpaque = programName === "lit";
  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(gl.LEQUAL);
  gl.enable(gl.CULL_FACE);
  gl.frontFace(gl.CW);
  gl.disable(gl.DITHER);
  if (!isOpaque) gl.enable(gl.BLEND);
  gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  gl.clearColor(...camera.background);
  const getEyeDistance = ({ position }) => Math.hypot(...position.map((value, axis) => value - eye[axis]));
  const sortedObjects = objects.toSorted((a, b) => (getEyeDistance(a) - getEyeDistance(b)) * (isOpaque ? 1 : -1));

  const readPixels = (columnCount, rowCount) => {
    const bytes = new Uint8Array(4 * columnCount * rowCount);
    gl.readPixels(0, 0, columnCount, rowCount, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return bytes;
  };
  return {
    draw() {
      gl.depthMask(true);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
      gl.depthMask(isOpaque);
      for (const object of sortedObjects) {
        gl.uniform3fv(offset, object.position);
        gl.uniform3fv(scale, object.scale);
        if (tint) gl.uniform4fv(tint, object.properties._Color);
        gl.drawElements(gl.TRIANGLES, mesh.indices.length, gl.UNSIGNED_SHORT, 0);
      }
      readPixels(1, 1);
    },
    readImage() {
      const bytes = readPixels(width, height);
      const rowBytes = 4 * width;
      return bytes.map(
        (_, index) => bytes[(height - 1 - Math.floor(index / rowBytes)) * rowBytes + (index % rowBytes)],
      );
    },
    close: () => gl.getExtension("WEBGL_lose_context").loseContext(),
  };
}
