import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { Bookmark } from "lucide-react";
import { areas, type Feature } from "@/ui/feature";

export const routes = [
  createRoute({
    getParentRoute: () => areas.settings,
    path: "bookmarklet",
    component: lazyRouteComponent(() => import("./BookmarkletPage"), "BookmarkletPage"),
  }),
];

export const feature: Feature = {
  navigation: [
    { area: "account", to: "/settings/bookmarklet", label: "Bookmarklet", icon: Bookmark, order: 90 },
  ],
};

declare module "@/ui/feature" {
  interface FeatureRoutes {
    bookmarklet: typeof routes;
  }
}
