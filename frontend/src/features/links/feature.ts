import { createRoute } from "@tanstack/react-router";
import { Link2 } from "lucide-react";
import { areas, type Feature } from "@/ui/feature";
import { LinksPage } from "./LinksPage";
import { parseLinksSearch } from "./search";

export const routes = [
  createRoute({
    getParentRoute: () => areas.main,
    path: "/",
    validateSearch: parseLinksSearch,
    component: LinksPage,
  }),
];

export const feature: Feature = {
  navigation: [{ area: "main", to: "/", label: "Links", icon: Link2, order: 10, shortcut: "g l" }],
};

declare module "@/ui/feature" {
  interface FeatureRoutes {
    links: typeof routes;
  }
}
