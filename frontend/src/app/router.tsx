import { createRootRoute, createRoute, createRouter, lazyRouteComponent } from "@tanstack/react-router";
import { refreshSession } from "@/api/session";
import { adminUrl } from "@/api/urls";
import { SetupPage } from "@/features/auth/SetupPage";
import { LinksPage } from "@/features/links/LinksPage";
import { parseLinksSearch } from "@/features/links/search";
import { ErrorState } from "@/ui/states";
import { NotFoundPage } from "./NotFoundPage";
import { Root } from "./Root";
import { Shell } from "./Shell";

const sessionRestored = refreshSession();
const root = createRootRoute({ beforeLoad: () => sessionRestored, component: Root });

/** Routes under this one need a signed-in person, and are drawn inside the navigation. */
const shell = createRoute({ getParentRoute: () => root, id: "shell", component: Shell });

// Screens other than the first load when they are needed.
const routeTree = root.addChildren([
  createRoute({ getParentRoute: () => root, path: "setup", component: SetupPage }),
  shell.addChildren([
    createRoute({
      getParentRoute: () => shell,
      path: "/",
      validateSearch: parseLinksSearch,
      component: LinksPage,
    }),
    createRoute({
      getParentRoute: () => shell,
      path: "account",
      component: lazyRouteComponent(() => import("@/features/account/AccountPage"), "AccountPage"),
    }),
    createRoute({ getParentRoute: () => shell, path: "$", component: NotFoundPage }),
  ]),
]);

export const router = createRouter({
  routeTree,
  basepath: adminUrl.pathname,
  defaultPreload: "intent",
  defaultErrorComponent: ({ error }) => <ErrorState error={error} onRetry={() => location.reload()} />,
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
