import { formatRoute } from "../../base/route.ts";
import { wrap } from "../../base/text.ts";
import { qrCodeSvg } from "../../formats/qr-code.ts";
import type { Screens } from "../../session/screens.ts";
import type { Services } from "../../session/services.ts";
import { keyName } from "../../terminal/input.ts";
import type { Pane } from "../../terminal/pane.ts";
import type { Handout } from "../../terminal/web-page.ts";
import { textDialog } from "../../ui/dialogs.ts";
import { drawDialog } from "../../ui/frame.ts";
import { MIN_SIZE, type ScreenMaker } from "../../ui/screen.ts";
import type { Theme } from "../../ui/theme.ts";
import { QrCode } from "./qr-code.ts";

/** How others get into a private room. */
export class Invitation {
  readonly handouts: readonly Handout[] = [];
  readonly #code: string;
  readonly #way: string;
  readonly #qrCode: QrCode | undefined;

  constructor({ hosting }: Pick<Services, "hosting">, { terminal }: Screens, game: string, code: string) {
    this.#code = `Code: ${code}`;
    this.#way = `In another terminal: arcade ${game} join ${code}`;
    if (!hosting) return;
    if (!hosting.url) {
      this.#way = `${hosting.ssh} -t ${game} join ${code}`;
      return;
    }
    this.#way = hosting.url + formatRoute({ game, room: code });
    if (terminal.page) this.handouts = [{ kind: "invitation", url: this.#way, svg: qrCodeSvg(this.#way).source }];
    else this.#qrCode = new QrCode(this.#way);
  }

  /**
   * Draws the QR code and the link if they fit. Returns the remaining pane, and the paragraphs still to be shown in it.
   */
  draw(window: Pane, theme: Theme): { pane: Pane; paragraphs: string[] } {
    const qrCode = this.#qrCode;
    if (!qrCode?.fits(theme, window.width - MIN_SIZE.width, window.height - 2) || this.#way.length > window.width)
      return { pane: window, paragraphs: [this.#code, this.#way] };
    const both = window.centred(qrCode.width + MIN_SIZE.width + 6, qrCode.height + 2);
    qrCode.draw(both);
    // On a line of its own the link is whole, so that a terminal can open or copy it.
    window.centre(((window.height - both.height) >> 1) + both.height - 1, this.#way, { fg: theme.text });
    return {
      pane: both.part(qrCode.width + 1, 0, both.width - qrCode.width - 1, qrCode.height),
      paragraphs: [this.#code],
    };
  }
}

export function invitationScreen(invitation: Invitation): ScreenMaker<void> {
  return (view) => ({
    hints: [["Esc", "back"]],
    handouts: invitation.handouts,
    input(input) {
      if (input.type === "key" && keyName(input) !== "ctrl+c") view.close();
    },
    draw(window, theme) {
      const { pane, paragraphs } = invitation.draw(window, theme);
      const width = Math.min(64, pane.width - 6);
      const lines = paragraphs.flatMap((paragraph) => wrap(paragraph, width));
      const inside = drawDialog(pane, theme, "Invite others", width, lines.length);
      for (const [y, line] of lines.entries()) inside.centre(y, line, { fg: theme.text, bold: y === 0 });
    },
  });
}

export async function askForCode(screens: Screens, join: (code: string) => Promise<void>): Promise<void> {
  const prompt = "The code that your friend sees:";
  // A pasted link is accepted in place of its code.
  const accept = (text: string): string => /[?&]room=(\w+)/.exec(text)?.[1] ?? text;
  const code = await screens.show(textDialog({ title: "Join with a code", prompt, limit: 500, accept }));
  if (code) await join(code);
}
