import { THEMES, type ThemeName } from "../ui/theme.ts";

export interface Settings {
  readonly theme: ThemeName;
  readonly ascii: boolean;
  readonly bell: boolean;
}

/** Whatever is missing or unknown takes its default. */
export function parseSettings(json: string): Settings {
  const stored: Partial<Record<keyof Settings, unknown>> = JSON.parse(json);
  return {
    theme: THEMES.find((theme) => theme === stored.theme) ?? "dark",
    ascii: stored.ascii === true,
    bell: stored.bell !== false,
  };
}
