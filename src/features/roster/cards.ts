import { Markup, markup } from "../../formats/html.ts";
import { qrCodeSvg } from "../../formats/qr-code.ts";
import { type PublicAddress, waysIn } from "../hosting/store/public-address.ts";
import type { Card } from "./store/roster.ts";

/** Two cards fit across a sheet of A4 or of Letter. */
const STYLE = new Markup(`
@page { margin: 10mm; }
* { box-sizing: border-box; margin: 0; }
body { display: grid; grid-template-columns: repeat(2, 94mm); justify-content: center; font: 9pt/1.3 system-ui, sans-serif;
  color: #000; background: #fff; }
article { display: grid; grid-template-columns: 1fr 30mm; align-content: space-between; gap: 1mm 2mm; min-height: 50mm;
  padding: 4mm; border: 0.2mm dashed #999; break-inside: avoid; overflow-wrap: anywhere; }
h1 { font-size: 12pt; line-height: 1.15; }
code { font-family: ui-monospace, Menlo, Consolas, monospace; }
.code { display: block; margin: 2mm 0; font-size: 13pt; font-weight: bold; white-space: nowrap; }
.note { color: #444; font-size: 8pt; }
.ways { grid-column: 1 / -1; font-size: 7.5pt; }
.ways code { display: block; padding-left: 4mm; text-indent: -4mm; }
@media screen { body { padding: 10mm; } }
`);

function cardOf({ name, fullName, code, reference }: Card, address: PublicAddress): Markup {
  const { sshLine, link } = waysIn(address, code);
  const ways = [sshLine, link].flatMap((way) => (way ? markup`<code>${way}</code>` : []));
  return markup`<article><div><h1>${fullName}</h1>${reference ? markup`<p>${reference}</p>` : ""}${name === fullName ? "" : markup`<p>plays as <b>${name}</b></p>`}
<code class="code">${code}</code><p class="note">Keep this card to yourself: whoever has the code is you.</p></div>
${link ? qrCodeSvg(link) : ""}<p class="ways">${ways}</p></article>
`;
}

/** A page to print and cut up. It needs no other file. */
export function* cardsPage(cards: readonly Card[], address: PublicAddress): Generator<string> {
  yield markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>Personal codes · ttycade</title><style>${STYLE}</style></head><body>
`.source;
  for (const card of cards) yield cardOf(card, address).source;
  yield "</body></html>\n";
}
