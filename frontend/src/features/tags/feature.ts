import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { Tags } from "lucide-react";
import { areas, type Feature } from "@/ui/feature";

export const routes = [
  createRoute({
    getParentRoute: () => areas.settings,
    path: "tags",
    component: lazyRouteComponent(() => import("./TagsPage"), "TagsPage"),
  }),
];

export const feature: Feature = {
  navigation: [{ area: "workspace", to: "/settings/tags", label: "Tags", icon: Tags, order: 40 }],
};

declare module "@/ui/feature" {
  interface FeatureRoutes {
    tags: typeof routes;
  }
}
