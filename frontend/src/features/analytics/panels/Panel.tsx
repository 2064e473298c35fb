import { Paper } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./Panel.module.css";

type Props = { title: string; aside?: ReactNode; footer?: ReactNode; isWide?: boolean; children: ReactNode };

/** A card that keeps its height, whatever a filter leaves in it. */
export function Panel({ title, aside, footer, isWide, children }: Props) {
  return (
    <Paper component="section" aria-label={title} withBorder className={classes.panel} data-wide={isWide}>
      <div className={classes.head}>
        <h2>{title}</h2>
        {aside}
      </div>
      <div className={classes.body}>{children}</div>
      <div className={classes.foot}>{footer}</div>
    </Paper>
  );
}

type SwitchProps<Name> = {
  names: readonly Name[];
  current: Name;
  label: (name: Name) => ReactNode;
  onChange: (name: Name) => void;
};

export function PanelSwitch<Name extends string>({ names, current, label, onChange }: SwitchProps<Name>) {
  return (
    <div className={classes.switch}>
      {names.map((name) => (
        <button key={name} type="button" aria-pressed={name === current} onClick={() => onChange(name)}>
          {label(name)}
        </button>
      ))}
    </div>
  );
}

export function Blank({ minHeight, children }: { minHeight?: number; children: ReactNode }) {
  return (
    <div className={classes.blank} style={{ minHeight }}>
      <p>{children}</p>
    </div>
  );
}
