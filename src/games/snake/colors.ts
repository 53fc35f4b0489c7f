import { palette } from "../../ui/theme.ts";

export const terrainColors = palette({
  turf: [22, 194, 237, -1, -1, -1],
  ice: [24, 195, 24, -1, -1, -1],
  mud: [58, 223, 58, -1, -1, -1],
  wall: [61, 103, 245, 5, 5, 5],
});
