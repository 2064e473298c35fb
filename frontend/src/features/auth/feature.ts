import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { areas } from "@/ui/feature";

export const routes = [
  createRoute({
    getParentRoute: () => areas.public,
    path: "setup",
    component: lazyRouteComponent(() => import("./SetupPage"), "SetupPage"),
  }),
];

declare module "@/ui/feature" {
  interface FeatureRoutes {
    auth: typeof routes;
  }
}
