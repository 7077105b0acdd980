// Draws the game's textured quads with WebGL. The game decides what goes into which texture.
// The canvas keeps its picture, and a frame draws only the patch of it that has changed.

/** @import { Graphics } from "./game.js" */

const VERTEX_SHADER = `attribute vec2 position; attribute vec2 source; attribute vec4 color;
uniform vec2 size; varying highp vec2 uv; varying lowp vec4 tint;
void main() { gl_Position = vec4((position / size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0); uv = source; tint = color; }`;
const FRAGMENT_SHADER = `varying highp vec2 uv; varying lowp vec4 tint; uniform sampler2D picture;
void main() { gl_FragColor = tint * texture2D(picture, uv); }`;

/** As `Vertex` and `QUADS_IN_A_BATCH` in src/scene/renderer.rs. */
const VERTEX_BYTES = 20;
const QUADS_IN_A_BATCH = 512;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} onRestored The browser took the context away and has given a new one, with no textures.
 * @returns {Graphics | null} Null where there is no WebGL.
 */
export function openGraphics(canvas, onRestored) {
  const gl = canvas.getContext("webgl", { alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true });
  if (!gl) return null;
  /** @type {Map<number, WebGLTexture>} */
  const textures = new Map();
  let sizeUniform = setUp(gl);

  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => {
    textures.clear();
    sizeUniform = setUp(gl);
    onRestored();
  });

  const bind = (/** @type {number} */ id) => gl.bindTexture(gl.TEXTURE_2D, textures.get(id) ?? null);
  return (view) =>
    /** @satisfies {Record<string, (...numbers: number[]) => void>} */ ({
      begin_patch(width, height, x, y, patchWidth, patchHeight) {
        gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
        gl.uniform2f(sizeUniform, width, height);
        // A browser gives a very large canvas fewer pixels than were asked for.
        const [across, down] = [gl.drawingBufferWidth / width, gl.drawingBufferHeight / height];
        const [left, bottom] = [Math.round(x * across), Math.round((height - y - patchHeight) * down)];
        gl.scissor(left, bottom, Math.round((x + patchWidth) * across) - left, Math.round((height - y) * down) - bottom);
        gl.clear(gl.COLOR_BUFFER_BIT);
      },
      create_texture(id, width, height) {
        textures.set(id, gl.createTexture());
        bind(id);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      },
      write_texture(id, x, y, width, height, pixels) {
        bind(id);
        const bytes = view(pixels, 4 * width * height);
        gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      },
      delete_texture(id) {
        gl.deleteTexture(textures.get(id) ?? null);
        textures.delete(id);
      },
      draw_quads(id, vertices, quads) {
        bind(id);
        gl.bufferData(gl.ARRAY_BUFFER, view(vertices, 4 * quads * VERTEX_BYTES), gl.STREAM_DRAW);
        gl.drawElements(gl.TRIANGLES, 6 * quads, gl.UNSIGNED_SHORT, 0);
      },
    });
}

/** Makes the one program and its buffers, and returns where the canvas's size goes. */
function setUp(/** @type {WebGLRenderingContext} */ gl) {
  const program = gl.createProgram();
  attachShader(gl, program, gl.VERTEX_SHADER, VERTEX_SHADER);
  attachShader(gl, program, gl.FRAGMENT_SHADER, FRAGMENT_SHADER);
  ["position", "source", "color"].forEach((name, index) => {
    gl.bindAttribLocation(program, index, name);
    gl.enableVertexAttribArray(index);
  });
  gl.linkProgram(program);
  gl.useProgram(program);

  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, VERTEX_BYTES, 0);
  gl.vertexAttribPointer(1, 2, gl.FLOAT, false, VERTEX_BYTES, 8);
  gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 16);

  const corners = [];
  for (let first = 0; first < 4 * QUADS_IN_A_BATCH; first += 4) {
    corners.push(first, first + 1, first + 2, first, first + 2, first + 3);
  }
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint16Array(corners), gl.STATIC_DRAW);

  gl.enable(gl.SCISSOR_TEST);
  // Colours are premultiplied.
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  return gl.getUniformLocation(program, "size");
}

/**
 * @param {WebGLRenderingContext} gl
 * @param {WebGLProgram} program
 * @param {number} kind
 * @param {string} source
 */
function attachShader(gl, program, kind, source) {
  const shader = gl.createShader(kind);
  if (!shader) return; // The context is lost, and all is set up again once it is restored.
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}
