declare module "edmonds-blossom" {
  /** For each vertex, its mate in a matching of greatest weight, or -1. An edge is two vertices and a whole weight. */
  export default function blossom(edges: number[][], mostEdges?: boolean): number[];
}
