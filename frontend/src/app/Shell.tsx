import { Link, Outlet } from "@tanstack/react-router";
import { SessionGate } from "@/features/auth/SessionGate";
import { Brand } from "@/ui/Brand";
import { navigation } from "./navigation";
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
          <nav aria-label="Main" className={classes.navigation}>
            {navigation.map(({ label, icon: Icon, ...link }) => (
              <Link key={label} {...link}>
                <Icon size={17} />
                {label}
              </Link>
            ))}
          </nav>
          <UserMenu />
        </div>
      </header>
      <main className={classes.main}>
        <Outlet />
      </main>
    </SessionGate>
  );
}
