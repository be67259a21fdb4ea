// The loop's geometry: a wandering ring that starts and ends at the house, at the bottom of the map.
import { range } from "../../ui.js";

export const WIDTH = 1000;
export const HEIGHT = 760;
const CENTRE = { x: 500, y: 372 };
const REACH = { x: 412, y: 292 };
const SQUARENESS = 3.2; // 2 is an ellipse; more pushes the ring into the corners.
const SAMPLES = 720;

function ring(turn) {
  const angle = 2 * Math.PI * turn;
  const [across, down] = [-Math.sin(angle), Math.cos(angle)];
  const rounded = (Math.abs(across) ** SQUARENESS + Math.abs(down) ** SQUARENESS) ** (-1 / SQUARENESS);
  const radius = rounded * (1 - 0.055 * Math.cos(8 * angle + Math.PI));
  return { x: CENTRE.x + REACH.x * radius * across, y: CENTRE.y + REACH.y * radius * down };
}

const points = range(SAMPLES + 1).map((index) => ring(index / SAMPLES));
const distances = [0];
for (const [index, { x, y }] of points.slice(1).entries()) {
  distances.push(distances[index] + Math.hypot(x - points[index].x, y - points[index].y));
}

export const LENGTH = distances[SAMPLES];
export const OUTLINE = `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}Z`;

/** The point this share of the way round, by distance walked. */
export function along(share) {
  const distance = Math.min(1, Math.max(0, share)) * LENGTH;
  const after = Math.max(
    1,
    distances.findIndex((walked) => walked >= distance),
  );
  const [from, to] = [points[after - 1], points[after]];
  const part = (distance - distances[after - 1]) / (distances[after] - distances[after - 1]);
  return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
}
