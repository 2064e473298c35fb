import { Link, Outlet } from "@tanstack/react-router";
import { Server, Settings } from "lucide-react";
import { Suspense } from "react";
import { useViewer } from "@/api/session";
import { SessionGate } from "@/features/auth/SessionGate";
import { Brand } from "@/ui/Brand";
import { features, useNavigation } from "./features";
import classes from "./Shell.module.css";
import { UserMenu } from "./UserMenu";

export function Shell() {
  return (
    <SessionGate>
      <header className={classes.header}>
        <div className={classes.bar}>
          <Link to="/" className={classes.home}>
            <Brand />
          </Link>
          <Slot name="TopBar" />
          <MainNavigation />
          <UserMenu />
        </div>
      </header>
      <main className={classes.main}>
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
  return (
    <nav aria-label="Main" className={classes.navigation}>
      {entries.map(({ label, to, icon: Icon }) => (
        <Link key={to} to={to} activeOptions={{ exact: to === "/", includeSearch: false }}>
          <Icon size={17} />
          {label}
        </Link>
      ))}
    </nav>
  );
}
