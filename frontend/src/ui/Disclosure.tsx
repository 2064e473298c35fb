import { ChevronDown, type LucideIcon } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import classes from "./Disclosure.module.css";

type Props = {
  icon: LucideIcon;
  title: string;
  /** What is set inside, if anything is. */
  summary: string | null | false | undefined;
  /** What it is for: shown while nothing is set. */
  hint: string;
  hasError?: boolean;
  children: ReactNode;
};

/** A part of a form that opens on demand, and by itself to show an error. */
export function Disclosure({ icon: Icon, title, summary, hint, hasError, children }: Props) {
  const [isOpen, setOpen] = useState(false);
  if (hasError && !isOpen) setOpen(true);
  const id = useId();
  return (
    <div className={classes.disclosure} data-set={summary ? "" : undefined}>
      <button type="button" aria-expanded={isOpen} aria-controls={id} onClick={() => setOpen(!isOpen)}>
        <span className={classes.icon}>
          <Icon size={16} />
        </span>
        <span className={classes.title}>{title}</span>
        <span className={classes.summary}>{summary || hint}</span>
        <ChevronDown size={16} className={classes.chevron} />
      </button>
      <div id={id} className={classes.body} hidden={!isOpen}>
        {isOpen && children}
      </div>
    </div>
  );
}
