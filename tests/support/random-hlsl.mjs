// Random HLSL programs whose every result is defined exactly, so that any two implementations must agree bit for bit.
// Expressions have no side effects, divisors are positive, indices are in range, loops are short, and floats are
// multiples of 1/4 small enough that no operation rounds.
import { createSeededRandom } from "./fixtures.mjs";

const PRELUDE = `
struct Pair { int count; float2 point2; };
static const int table[8] = { 3, -1, 4, 1, -5, 9, 2, 6 };
static int shared0 = 1;
float wrap(float x) { return floor(frac(x / 64) * 256) / 4 - 32; }
float3 wrap(float3 x) { return floor(frac(x / 64) * 256) / 4 - 32; }
`;

/** The contents of the uniform array _Data, which the generated programs read. */
export const RANDOM_HLSL_DATA = [
  [1, -2.5, 3, 4],
  [0, 6.25, -7, 8],
  [2, 10, 11.5, -12],
  [5, -14, 15, 0.75],
];

class ProgramGenerator {
  constructor(seed) {
    this.random = createSeededRandom(seed);
    this.functions = [];
    this.counters = [];
    this.loopCount = 0;
  }

  randomInt = (count) => Math.floor(this.random() * count);
  pickValue = (...choices) => choices[this.randomInt(choices.length)];
  pickGenerator = (...generators) => this.pickValue(...generators)();
  generateIndex = (mask, depth) =>
    this.randomInt(3) === 0 ? `${this.randomInt(mask + 1)}` : `${this.generateInt(depth)} & ${mask}`;

  generateInt(depth) {
    if (depth <= 0) {
      return this.pickValue(
        "a",
        "b",
        "a",
        "pair.count",
        "shared0",
        `${this.randomInt(12)}`,
        "int(_Data[0].z)",
        ...this.counters,
      );
    }
    const generateOperand = () => this.generateInt(depth - 1 - this.randomInt(2));
    return this.pickGenerator(
      () => `(${generateOperand()} ${this.pickValue("+", "-", "*", "^", "&", "|", "+")} ${generateOperand()})`,
      () => `(${generateOperand()} ${this.pickValue("+", "-", "^")} ${this.pickValue("a", "b")})`,
      () => `((${generateOperand()} >> 2) / ((${generateOperand()} & 7) + 1))`,
      () => `((${generateOperand()} & 1023) % ((${generateOperand()} & 7) + 1))`,
      () =>
        `int(uint(${generateOperand()}) ${this.pickValue("/", "%", ">>", "<<")} uint((${generateOperand()} & 15) + 1))`,
      () => `${this.pickValue("min", "max")}(${generateOperand()}, ${generateOperand()})`,
      () =>
        `(${this.generateBool(depth - 1)} ? ${generateOperand()} : ${this.pickValue("-", "~")}${generateOperand()})`,
      () =>
        `int(${this.pickGenerator(
          () => this.generateFloat(depth - 1),
          () => this.generateBool(depth - 1),
        )})`,
      () => `${this.pickValue("list", "table")}[${this.generateIndex(3, depth - 1)}]`,
    );
  }

  generateFloat(depth) {
    if (depth <= 0)
      return this.pickValue(
        "x",
        "v.y",
        "v.b",
        "pair.point2.x",
        "m._m01",
        `${this.randomInt(40) / 4}f`.replace(/^\d+(?=f)/, "$&."),
      );
    const generateOperand = () => this.generateFloat(depth - 1 - this.randomInt(2));
    return this.pickGenerator(
      () => `wrap(${generateOperand()} ${this.pickValue("+", "-", "*")} ${generateOperand()})`,
      () => `${this.pickValue("abs", "floor", "ceil", "frac", "trunc", "saturate", "-")}(${generateOperand()})`,
      () => `${this.pickValue("min", "max", "step")}(${generateOperand()}, ${generateOperand()})`,
      () => `(float(${this.generateInt(depth - 1)} & 63) * 0.25)`,
      () => `(${this.generateBool(depth - 1)} ? ${generateOperand()} : ${generateOperand()})`,
      () => `wrap(dot(${this.generateVector(depth - 1)}, v))`,
      () => `_Data[${this.generateIndex(3, depth - 1)}][${this.generateIndex(3, 0)}]`,
      () => `${this.pickValue("v", "m[1]", `m[${this.generateIndex(1, 0)}]`)}[${this.generateIndex(1, depth - 1)}]`,
    );
  }

  generateVector(depth) {
    if (depth <= 0) return this.pickValue("v", "v.zxy", "x.xxx", "_Data[1].wyx", "m[0]");
    const generateOperand = () => this.generateVector(depth - 1);
    return this.pickGenerator(
      () => `float3(${this.generateFloat(depth - 1)}, ${generateOperand()}.zy)`,
      () =>
        `wrap(${generateOperand()} ${this.pickValue("+", "-", "*")} ${this.pickValue(generateOperand(), this.generateFloat(depth - 1))})`,
      () => `wrap(cross(${generateOperand()}, ${generateOperand()}))`,
      () => `wrap(${this.pickValue(`mul(pair.point2, m)`, `float3(mul(m, ${generateOperand()}), x)`)})`,
      () => `(${generateOperand()} < ${generateOperand()} ? ${generateOperand()} : ${generateOperand()})`,
    );
  }

  generateBool(depth) {
    const comparison = this.pickValue("<", "<=", ">", ">=", "==", "!=");
    if (depth <= 0)
      return `((${this.pickValue("a", "b")} & ${1 + this.randomInt(7)}) ${comparison} ${this.generateInt(0)})`;
    return this.pickGenerator(
      () => `((${this.generateInt(depth - 1)} & 3) ${comparison} ${this.randomInt(4)})`,
      () => `(${this.generateFloat(depth - 1)} ${comparison} ${this.generateFloat(depth - 1)})`,
      () => `(uint(${this.generateInt(depth - 1)}) ${comparison} uint(${this.generateInt(depth - 1)}))`,
      () => `(${this.generateBool(depth - 1)} ${this.pickValue("&&", "||")} !${this.generateBool(depth - 1)})`,
      () => `${this.pickValue("any", "all")}(${this.generateVector(depth - 1)} ${comparison} v)`,
    );
  }

  generateAssignment() {
    return this.pickGenerator(
      () =>
        `${this.pickValue("a", "b", "pair.count", "shared0")} ${this.pickValue("=", "+=", "^=", "-=", "+=")} ${this.generateInt(3)};`,
      () => `${this.pickValue("a", "b")} += ${this.generateInt(2)};`,
      // The ddx term is always 0, but forces the compiler to keep the fragments of a quad together.
      () => `a += ${this.generateInt(1)} + ${this.randomInt(2) === 0 ? "int(ddx(x) == 1234.567)" : "1"};`,
      () =>
        `${this.pickValue("x", "v.y", "pair.point2.y", "m._m10", `v[${this.generateIndex(1, 1)}]`)} = ${this.generateFloat(3)};`,
      () => `${this.pickValue("v", "v.yzx", `m[${this.generateIndex(1, 0)}]`)} = ${this.generateVector(2)};`,
      () => `list[${this.generateIndex(3, 1)}] ${this.pickValue("=", "+=")} ${this.generateInt(2)};`,
      () => `${this.pickValue("a", "b", "list[1]")}${this.pickValue("++", "--")};`,
    );
  }

  generateLoop(depth, jumpStatements) {
    const counter = `i${this.loopCount++}`;
    const limit = this.pickValue(
      `${1 + this.randomInt(5)}`,
      `(${this.generateInt(1)} & 3)`,
      "int(_Data[2].x)",
      "(a & 3) + 1",
    );
    this.counters.push(counter);
    const body = this.generateBlock(depth - 1, [...new Set([...jumpStatements, "break", "continue"])]);
    this.counters.pop();
    return this.pickValue(
      `for (int ${counter} = 0; ${counter} < ${limit}; ${counter}++) ${body}`,
      `for (int ${counter} = 3; ${counter} >= 0; ${counter} -= 1) ${body}`,
      `{ int ${counter} = 0; while (${counter}++ < ${limit}) ${body} }`,
      `{ int ${counter} = 0; do ${body} while (++${counter} < ${limit}); }`,
    );
  }

  generateSwitch(depth, jumpStatements) {
    const generateCaseBody = () =>
      `${this.generateBlock(depth - 1, [...jumpStatements, "break"])}${this.randomInt(4) === 0 ? "" : " break;"}`;
    return `switch (${this.generateInt(2)} & 3) { case 0: ${generateCaseBody()} case 1: case 5: ${generateCaseBody()} default: ${generateCaseBody()} }`;
  }

  generateStatement(depth, jumpStatements) {
    if (depth <= 0 || this.randomInt(3) === 0) return this.generateAssignment();
    const generateBody = () => this.generateBlock(depth - 1, jumpStatements);
    const callee = this.pickValue(...this.functions);
    return this.pickGenerator(
      () => `if (${this.generateBool(2)}) ${generateBody()}`,
      () => `if (${this.generateBool(1)}) ${generateBody()} else ${generateBody()}`,
      () => this.generateLoop(depth, jumpStatements),
      () => this.generateLoop(depth, jumpStatements),
      () => this.generateSwitch(depth, jumpStatements),
      () => `if (${this.generateBool(1)}) { ${this.generateAssignment()} ${this.pickValue(...jumpStatements)}; }`,
      () =>
        callee ? `{ int result = ${callee}(${this.generateInt(1)}, b, x); a ^= result; }` : this.generateAssignment(),
    );
  }

  generateBlock(depth, jumpStatements) {
    const statements = Array.from({ length: 1 + this.randomInt(3) }, () =>
      this.generateStatement(depth, jumpStatements),
    );
    if (this.randomInt(3) === 0)
      statements.splice(this.randomInt(3), 0, `if (${this.generateBool(1)}) ${this.pickValue(...jumpStatements)};`);
    return `{\n${statements.join("\n")}\n}`;
  }

  generateFunction(name, depth) {
    const digest =
      "a * 31 + list[a & 3] * 7 + pair.count + int(4 * (dot(v, float3(1, 3, 5)) + pair.point2.y + m[1].x))";
    const body = [0, 1, 2].map(() => this.generateStatement(depth, [`return ${digest} + 1`]));
    this.functions.push(name);
    return `int ${name}(int a, inout int b, out float x) {
x = float(a & 15) * 0.5;
float3 v = float3(x, b & 7, -2);
float2x3 m = float2x3(v, 1, 2, 3);
int list[4] = { a, b, 2, 3 };
Pair pair = { b, v.yx };
${body.join("\n")}
return ${digest};
}`;
  }
}

/** Returns HLSL that defines `float4 colorAt(int2 pixel)`, with components in multiples of 1/255. Requires _Data. */
export function generateRandomHlsl(seed) {
  const generator = new ProgramGenerator(seed);
  return `${PRELUDE}
${generator.generateFunction("first", 1)}
${generator.generateFunction("second", 2)}
${generator.generateFunction("third", 3)}
float4 colorAt(int2 pixel) {
  int b = pixel.y * 5 - pixel.x;
  float x;
  int result = third(pixel.x + pixel.y * 3 - 9, b, x);
  uint hash = uint(result + b * 977 + shared0 * 131 + int(x * 4)) * 2654435761u;
  return float4((hash >> uint4(0, 8, 16, 24)) & 255u) / 255.0;
}`;
}

export const TILE_SIZE = 16;

/** Returns a scene with a row of square tiles, each shaded by the `colorAt` of one of `programs`. */
export function makeTileScene(programs, { alsoInVertex = false } = {}) {
  const makeTileShader = (program, tileIndex) => `Shader "Tile" { SubShader { Pass { Cull Off ZTest Always CGPROGRAM
#pragma vertex vert
#pragma fragment frag
float4 _Data[4];
${program}
float4 vert(float2 uv : TEXCOORD0, out nointerpolation float4 extra : TEXCOORD0) : SV_POSITION {
  extra = ${alsoInVertex ? "colorAt(int2(uv * 7))" : "0"};
  return float4((uv.x + ${tileIndex}) * 2.0 / ${programs.length} - 1, uv.y * 2 - 1, 0, 1);
}
float4 frag(float4 position : SV_POSITION, nointerpolation float4 extra : TEXCOORD0) : SV_Target {
  int2 pixel = int2(position.xy) % ${TILE_SIZE};
  float4 color = colorAt(pixel);
  return ${alsoInVertex ? "pixel.y == 0 ? extra : " : ""}color;
}
ENDCG } } }`;
  return {
    size: [TILE_SIZE * programs.length, TILE_SIZE],
    globals: { _Data: RANDOM_HLSL_DATA },
    objects: programs.map((program, tileIndex) => ({
      mesh: "quad",
      material: { source: makeTileShader(program, tileIndex) },
    })),
  };
}

/** Returns the RGBA bytes of one tile, top row first. */
export function readTile({ width, color }, tileIndex) {
  const readRow = (_, y) => [...color.subarray(4 * (y * width + tileIndex * TILE_SIZE)).subarray(0, 4 * TILE_SIZE)];
  return Array.from({ length: TILE_SIZE }, readRow).flat();
}
