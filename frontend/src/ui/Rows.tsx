import { Paper } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./Rows.module.css";

/** A card of `<li>` rows, each with its words first and its buttons after. */
export function Rows({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Paper component="ul" aria-label={label} withBorder className={classes.rows}>
      {children}
    </Paper>
  );
}
