import { Link, Outlet, useLocation } from "@tanstack/react-router";
import { Server, Settings } from "lucide-react";
import { Suspense } from "react";
import { useViewer } from "@/api/session";
import { SessionGate } from "@/features/auth/SessionGate";
import { Brand } from "@/ui/Brand";
import { CommandCentre } from "./CommandCentre";
import { ConnectionBanner } from "./ConnectionBanner";
import { features, useNavigation } from "./features";
import classes from "./Shell.module.css";

export function Shell() {
  return (
    <SessionGate>
      <button type="button" className={classes.skip} onClick={() => document.querySelector("main")?.focus()}>
        Skip to the content
      </button>
      <header className={classes.header}>
        <div className={classes.bar}>
          <Link to="/" aria-label="Waypost" className={classes.home}>
            <Brand />
          </Link>
          <Slot name="TopBar" />
          <MainNavigation />
          <CommandCentre />
        </div>
        <ConnectionBanner />
      </header>
      <main tabIndex={-1} className={classes.main}>
        <Slot name="Overlay" />
        <Outlet />
      </main>
    </SessionGate>
  );
}

function Slot({ name }: { name: "TopBar" | "Overlay" }) {
  return features.map(({ [name]: Part }, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: the features are fixed when the app is built
    <Suspense key={index}>{Part && <Part />}</Suspense>
  ));
}

/** In the top bar on a desk, and a tab bar on a phone, where five fit. */
function MainNavigation() {
  const entries = [
    ...useNavigation().filter((entry) => entry.area === "main"),
    { to: "/settings", label: "Settings", icon: Settings } as const,
    ...(useViewer().isAdmin ? [{ to: "/server", label: "Server", icon: Server } as const] : []),
  ];
  const isOnLink = useLocation({ select: ({ pathname }) => pathname.startsWith("/links/") });
  return (
    <nav aria-label="Main" className={classes.navigation}>
      {entries.map(({ label, to, icon: Icon }) => (
        <Link
          key={to}
          to={to}
          activeOptions={{ exact: to === "/", includeSearch: false }}
          aria-current={to === "/" && isOnLink ? "page" : undefined}
        >
          <Icon size={17} />
          {label}
        </Link>
      ))}
    </nav>
  );
}
