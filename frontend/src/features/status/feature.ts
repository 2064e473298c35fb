import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { Activity } from "lucide-react";
import { areas, type Feature } from "@/ui/feature";

export const routes = [
  createRoute({
    getParentRoute: () => areas.admin,
    path: "status",
    component: lazyRouteComponent(() => import("./StatusPage"), "StatusPage"),
  }),
];

export const feature: Feature = {
  navigation: [
    {
      area: "admin",
      to: "/server/status",
      label: "Status",
      icon: Activity,
      order: 10,
      keywords: "health redis database",
    },
  ],
};

declare module "@/ui/feature" {
  interface FeatureRoutes {
    status: typeof routes;
  }
}
