import { formatRoute } from "../base/route.ts";
import type { Services } from "../services/services.ts";
import type { Screens } from "../session/screens.ts";
import { textDialog } from "../ui/dialogs.ts";

/** How others get into a private room. */
export function invitation({ hosting }: Pick<Services, "hosting">, game: string, code: string): string[] {
  const way = hosting
    ? hosting.url + formatRoute({ game, room: code })
    : `In another terminal: arcade ${game} join ${code}`;
  return [`Code: ${code}`, way];
}

export async function askForCode(screens: Screens, join: (code: string) => Promise<void>): Promise<void> {
  const prompt = "The code that your friend sees:";
  // A whole link is as good as its code.
  const accept = (text: string): string => /[?&]room=(\w+)/.exec(text)?.[1] ?? text;
  const code = await screens.show(textDialog({ title: "Join with a code", prompt, limit: 500, accept }));
  if (code) await join(code);
}
