import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { areas } from "@/ui/feature";

export const routes = [
  createRoute({
    getParentRoute: () => areas.public,
    path: "setup",
    component: lazyRouteComponent(() => import("./SetupPage"), "SetupPage"),
  }),
  createRoute({
    getParentRoute: () => areas.public,
    path: "forgot",
    component: lazyRouteComponent(() => import("./ResetPages"), "ForgotPage"),
  }),
  createRoute({
    getParentRoute: () => areas.public,
    path: "reset",
    component: lazyRouteComponent(() => import("./ResetPages"), "ResetPage"),
  }),
  createRoute({
    getParentRoute: () => areas.public,
    path: "sign-up",
    component: lazyRouteComponent(() => import("./SignUpPage"), "SignUpPage"),
  }),
  createRoute({
    getParentRoute: () => areas.public,
    path: "invitation",
    component: lazyRouteComponent(() => import("./InvitationPage"), "InvitationPage"),
  }),
  createRoute({
    getParentRoute: () => areas.public,
    path: "single-sign-on",
    component: lazyRouteComponent(() => import("./SingleSignOnPage"), "SingleSignOnPage"),
  }),
];

declare module "@/ui/feature" {
  interface FeatureRoutes {
    auth: typeof routes;
  }
}
