import { createRootRoute, createRoute, type LinkProps, type UseNavigateResult } from "@tanstack/react-router";
import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import type { Viewer } from "@/api/session";

const root = createRootRoute();
const main = createRoute({ getParentRoute: () => root, id: "shell" });

/** The parents of every route. `app/router.tsx` gives each its frame. */
export const areas = {
  /** Open to anyone, with no frame. */
  public: root,
  /** For someone signed in, under the main navigation. */
  main,
  settings: createRoute({ getParentRoute: () => main, path: "settings" }),
  /** For the server's admins. */
  admin: createRoute({ getParentRoute: () => main, path: "server" }),
};

/** Each feature adds the type of its `routes` here, which is what keeps links to them checked. */
// biome-ignore lint/suspicious/noEmptyInterface: features merge their members into it
export interface FeatureRoutes {}

type Entry = {
  label: string;
  icon: LucideIcon;
  /** One key, or two pressed in turn: "c", "g a". */
  shortcut?: string;
  /** Other words that find it in the palette. */
  keywords?: string;
  when?: (viewer: Viewer) => boolean;
};

/** A place in an area's navigation. It is in the palette too. */
export type NavigationEntry = Entry & {
  /** Settings have two groups: a person's own, and the workspace's. */
  area: "main" | "account" | "workspace" | "admin";
  to: NonNullable<LinkProps["to"]>;
  order: number;
};

export type Command = Entry & { run: (navigate: UseNavigateResult<string>) => void };

/** What a folder's `feature.ts` exports as `feature`, beside its `routes`. Both load with the first screen. */
export type Feature = {
  navigation?: NavigationEntry[];
  commands?: Command[];
  /** Keys that its screens handle themselves, for the help sheet. */
  keys?: { title: string; keys: [shortcut: string, does: string][] };
  /** Drawn in the top bar, beside the mark. */
  TopBar?: ComponentType;
  /** Drawn above every signed-in screen. */
  Overlay?: ComponentType;
};
