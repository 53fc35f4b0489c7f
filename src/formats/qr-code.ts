import { encode } from "uqr";
import { type Markup, markup } from "./html.ts";

/** Rows of modules, true where dark, with a light margin. */
export function qrModules(text: string, margin: number): boolean[][] {
  return encode(text, { border: margin }).data;
}

/** An inline SVG that fills the width of its container. */
export function qrCodeSvg(text: string): Markup {
  const rows = qrModules(text, 4);
  const size = rows.length;
  const path = rows.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return markup`<svg xmlns="http://www.w3.org/2000/svg" class="qr" viewBox="0 0 ${size} ${size}" role="img"
aria-label="QR code of ${text}" shape-rendering="crispEdges"><rect width="${size}" height="${size}" fill="#fff"/><path d="${path}"/></svg>`;
}
