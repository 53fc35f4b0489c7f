import { PERIOD_NAMES, PERIODS, type Period } from "../../base/periods.ts";
import { textWidth } from "../../base/text.ts";
import { type Input, isClick, keyName } from "../../terminal/input.ts";
import type { Pane } from "../../terminal/pane.ts";
import type { Hint } from "../../ui/screen.ts";
import type { Theme } from "../../ui/theme.ts";

export const PERIOD_HINT: Hint = ["T", "period"];

/** The row above a score table that chooses between today, this week and all time. */
export class PeriodTabs {
  period: Period = "all";
  /** Where each tab was last drawn, for the mouse. */
  readonly #targets = new Map<Period, Pane>();

  /** Returns whether the input was handled. */
  input(input: Input): boolean {
    const chosen =
      keyName(input) === "t"
        ? PERIODS[(PERIODS.indexOf(this.period) + 1) % PERIODS.length]
        : PERIODS.find((period) => isClick(input) && this.#targets.get(period)?.contains(input.x, input.y));
    this.period = chosen ?? this.period;
    return chosen !== undefined;
  }

  /** Draws the tabs in the pane's first row. */
  draw(pane: Pane, theme: Theme): void {
    const labelOf = (period: Period): string =>
      period === this.period ? `[${PERIOD_NAMES[period]}]` : ` ${PERIOD_NAMES[period]} `;
    let x = Math.max(0, (pane.width - textWidth(PERIODS.map(labelOf).join(""))) >> 1);
    for (const period of PERIODS) {
      const chosen = period === this.period;
      const tab = pane.part(x, 0, textWidth(labelOf(period)), 1);
      this.#targets.set(period, tab);
      x += tab.text(0, 0, labelOf(period), { fg: chosen ? theme.accent : theme.muted, bold: chosen });
    }
  }
}
