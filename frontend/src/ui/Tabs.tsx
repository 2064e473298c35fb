import type { ReactNode } from "react";
import classes from "./Tabs.module.css";

type Props = { label: string; variant?: "lines" | "pills"; children: ReactNode };

/** A row of router links, each a view of one screen. */
export function Tabs({ label, variant = "lines", children }: Props) {
  return (
    <nav aria-label={label} className={`${classes.tabs} ${classes[variant]}`}>
      {children}
    </nav>
  );
}
