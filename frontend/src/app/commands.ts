import { useMantineColorScheme } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { Braces, Keyboard, LogOut, type LucideIcon, Settings, SunMoon } from "lucide-react";
import { endSession, useViewer } from "@/api/session";
import { apiUrl } from "@/api/urls";
import type { Command } from "@/ui/feature";
import { notifyError } from "@/ui/notify";
import { features, useNavigation } from "./features";

export type Action = {
  group: string;
  label: string;
  detail?: string;
  icon: LucideIcon;
  shortcut?: string;
  keywords?: string;
  run: () => void;
};

const AREA_NAMES = { main: undefined, account: "Your settings", workspace: "Settings", admin: "Server" };

/** All that the palette offers and the shortcuts do. */
export function useActions(openHelp: () => void): Action[] {
  const viewer = useViewer();
  const navigate = useNavigate();
  const { toggleColorScheme } = useMantineColorScheme();
  const commands: Command[] = [
    // Those that have earned a key come first.
    ...features
      .flatMap((feature) => feature.commands ?? [])
      .sort((a, b) => Number(!a.shortcut) - Number(!b.shortcut)),
    { label: "Switch theme", icon: SunMoon, keywords: "dark light", run: () => toggleColorScheme() },
    { label: "Keyboard shortcuts", icon: Keyboard, shortcut: "?", keywords: "help", run: openHelp },
    { label: "API playground", icon: Braces, keywords: "graphql", run: () => location.assign(apiUrl) },
    { label: "Sign out", icon: LogOut, keywords: "log out", run: () => endSession().catch(notifyError) },
  ];
  const places = useNavigation().map((entry) => ({ ...entry, detail: AREA_NAMES[entry.area] }));
  const inArea = (...areas: string[]) => areas.flatMap((name) => places.filter(({ area }) => area === name));
  const settings = { to: "/settings", label: "Settings", icon: Settings, shortcut: "g s" } as const;
  return [
    ...commands
      .filter((command) => command.when?.(viewer) ?? true)
      .map((command) => ({ ...command, group: "Do", run: () => command.run(navigate) })),
    ...[...inArea("main"), settings, ...inArea("workspace", "account", "admin")].map((place) => ({
      ...place,
      group: "Go to",
      run: () => navigate({ to: place.to }),
    })),
  ];
}
